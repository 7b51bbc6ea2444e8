package dev.kindling.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The program of one engine's JVM: runs a suite's queries in turn, several times over, and saves each one's answer. */
public final class SuiteTrial {
    private SuiteTrial() {}

    /** The arguments are the engine, the suite, its scale, whether it is cached, the rounds, the data folder and the queries. */
    public static void main(String[] args) throws Exception {
        Engine engine = Engine.valueOf(args[0]);
        Suite suite = Suite.named(args[1], Double.parseDouble(args[2]));
        int rounds = Integer.parseInt(args[4]);
        Path data = Path.of(args[5]);
        Map<String, String> queries = suite.queries();
        try (SqlEngine sql = SqlEngine.start(engine, suite)) {
            for (String table : suite.tables()) {
                sql.register(table, suite.fileOf(table, data), Boolean.parseBoolean(args[3]));
            }
            for (int round = 0; round < rounds; round++) {
                for (String name : Arrays.asList(args).subList(6, args.length)) {
                    long start = System.nanoTime();
                    List<List<@Nullable Object>> rows = sql.run(requireNonNull(queries.get(name), name));
                    System.out.println(Trial.PREFIX + (System.nanoTime() - start) + "\t" + name);
                    if (round == 0 || round == rounds - 1) {
                        SavedAnswers.save(SavedAnswers.fileOf(suite, engine, name, data), rows);
                    }
                }
            }
        }
    }
}
