package dev.kindling;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Sessions under a memory limit, and rows of which one key has half, for the tests of spilling. */
abstract class SmallMemory {
    static final String ROWS =
            "WITH t AS (SELECT id, IF(id % 2 = 0, 0, nullif(id % 5003, 7)) k, nullif(id * 7919 % 1013, 5) v FROM range(0, 12000, 1, 2)) ";

    @TempDir
    Path folder;

    <R> R under(String limit, Function<Session, R> work) {
        try (Session session = Session.builder()
                .config("kindling.memory.limit", limit)
                .config("spark.local.dir", folder.toString())
                .config("spark.sql.shuffle.partitions", 2)
                .config("kindling.batch.rows", 300)
                .create()) {
            return work.apply(session);
        }
    }

    static PairRdd<Integer, Integer> pairs(Session session) {
        return session.parallelize(IntStream.range(0, 30_000).boxed().toList(), 2)
                .mapToPair(id -> Pair.of(id % 2 == 0 ? 0 : id % 9001, id));
    }

    List<Path> spillFiles() {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".spill")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
