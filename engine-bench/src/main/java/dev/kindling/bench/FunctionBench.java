package dev.kindling.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Times each family of functions and each operator over 5 million cached rows, beside DuckDB in the same JVM. */
@Command(
        name = "functions",
        description = "Times function families and operators beside DuckDB.",
        mixinStandardHelpOptions = true)
final class FunctionBench implements Callable<Integer> {
    private static final int ROWS = 5_000_000;
    private static final int RUNS = 4;
    private static final Duration LEAST_TIME = Duration.ofSeconds(1);

    @Parameters(paramLabel = "NAME", description = "Parts of the names of the queries to run. By default, all.")
    List<String> names = new ArrayList<>();

    /** Each line of the file is a name, a query, and the query for DuckDB if it differs, with tabs between them. */
    private static List<List<String>> queries() throws IOException {
        return Resources.readLines(Resources.getResource(FunctionBench.class, "functions.tsv"), UTF_8).stream()
                .map(Splitter.on('\t')::splitToList)
                .toList();
    }

    @Override
    public Integer call() throws Exception {
        List<List<String>> queries = queries();
        boolean agreed = true;
        try (Session session = Session.builder()
                        .config("spark.sql.session.timeZone", "UTC")
                        .create();
                Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            load(queries.get(0), session, duck);
            warmUp(session, queries.subList(1, queries.size()));
            System.out.printf("%-22s %12s %10s %12s%n", "query", "kindling ms", "duckdb ms", "vs Kindling");
            for (List<String> query : queries.subList(1, queries.size())) {
                if (names.isEmpty() || names.stream().anyMatch(query.get(0)::contains)) {
                    Set<String> answers = new TreeSet<>();
                    double ours =
                            best(() -> session.sql(whole(query.get(1))).first().mkString(","), answers);
                    double theirs = best(() -> Workload.oneRow(duck, whole(query.get(query.size() - 1))), answers);
                    System.out.printf(
                            Locale.ROOT,
                            "%-22s %12.1f %10.1f %11.2fx%s%n",
                            query.get(0),
                            ours,
                            theirs,
                            theirs / ours,
                            answers.size() == 1 ? "" : "  DIFFER: " + answers);
                    agreed &= answers.size() == 1;
                }
            }
        }
        return agreed ? 0 : 1;
    }

    /** Lets the heap grow to its working size. On a virtual machine, the first touch of a page costs more than a query does with it. */
    private static void warmUp(Session session, List<List<String>> queries) {
        for (int round = 0; round < 2; round++) {
            queries.forEach(query -> session.sql(whole(query.get(1))).first());
        }
    }

    /** A bare expression is summed over the table. */
    private static String whole(String text) {
        return text.startsWith("SELECT") ? text : "SELECT CAST(sum(" + text + ") AS BIGINT) FROM t";
    }

    private static void load(List<String> columns, Session session, Connection duck) throws SQLException {
        String from = " FROM (SELECT id, id * id %% 2147483647 AS r FROM range(%d) AS numbers(id))".formatted(ROWS);
        DataFrame table = session.sql("SELECT " + columns.get(1) + from).cache();
        table.createOrReplaceTempView("t");
        table.count();
        try (Statement statement = duck.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT " + columns.get(2) + from);
        }
    }

    private static double best(Callable<String> run, Set<String> answers) throws Exception {
        long best = Long.MAX_VALUE;
        long deadline = System.nanoTime() + LEAST_TIME.toNanos();
        for (int i = 0; i < RUNS || System.nanoTime() < deadline; i++) {
            long start = System.nanoTime();
            answers.add(run.call());
            best = Math.min(best, System.nanoTime() - start);
        }
        return (double) best / 1e6;
    }
}
