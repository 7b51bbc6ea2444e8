package dev.kindling.bench.soak;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Each session is closed with a cache, a kept shuffle and a half-read result, all of which it must free itself. */
@Command(
        name = "sessions",
        description = "Creates, uses and closes many sessions, and looks for leaks.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class SessionChurn implements Callable<Integer> {
    private static final int ROUNDS = 5;

    @Option(names = "--sessions", description = "How many sessions.")
    int sessions = 10_000;

    @Override
    public Integer call() throws IOException {
        Path spills = Files.createTempDirectory("kindling-sessions");
        List<Footprint> footprints = new ArrayList<>();
        try (Session onlooker = Session.create()) {
            long reserved = onlooker.reservedMemory();
            for (int round = 1; round <= ROUNDS; round++) {
                for (int number = 0; number < sessions / ROUNDS; number++) {
                    useAndClose(spills, number);
                }
                footprints.add(Footprint.now());
                System.out.println(sessions / ROUNDS * round + " sessions: " + Iterables.getLast(footprints));
            }
            long kept = onlooker.reservedMemory() - reserved;
            int files = MoreFiles.listFiles(spills).size();
            boolean flat = footprints.get(ROUNDS - 1).isFlatSince(footprints.get(0));
            System.out.println(kept + " bytes reserved, " + files + " files left, " + (flat ? "no leak" : "A LEAK"));
            return flat && kept <= 0 && files == 0 ? 0 : 1;
        } finally {
            MoreFiles.deleteRecursively(spills, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static void useAndClose(Path spills, int number) {
        try (Session session = Session.builder()
                .config("spark.local.dir", spills)
                .config("kindling.shuffle.toDisk", number % 2 == 0)
                .create()) {
            if (number % 3 == 0) {
                session.conf().set("kindling.threads", 3);
            }
            DataFrame cached = session.range(0, 2000, 1, 2).cache();
            long keys = cached.rdd(Long.class).map(id -> id % 5).distinct().count();
            if (keys != 5 || !cached.repartition(2).toLocalIterator().hasNext()) {
                throw new AssertionError("Session " + number + " gave a wrong answer");
            }
        }
    }
}
