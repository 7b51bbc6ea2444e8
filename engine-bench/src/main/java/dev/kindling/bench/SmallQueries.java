package dev.kindling.bench;

import dev.kindling.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;

/** Runs 300 different queries over tables of 8 rows, as a suite of unit tests does. No text comes twice in a JVM. */
final class SmallQueries implements Workload {
    private static final int QUERIES = 300;
    private static final String TABLES =
            "WITH orders AS (SELECT * FROM (VALUES (1, 'ann', 30), (2, 'bob', 75), (3, 'ann', 12), (4, 'cy', NULL), (5, 'bob', 41),"
                    + " (6, 'di', 99), (7, 'ann', 8), (8, 'cy', 63)) AS t(id, who, amount)), people AS (SELECT * FROM (VALUES ('ann', 'Oslo'), ('bob', 'Lima'), ('cy', 'Oslo')) AS t(name, city)) ";
    private static final List<String> FORMS = List.of(
            "SELECT count(*), sum(%2$s) FROM orders WHERE amount > %1$d %% 50",
            "SELECT who, sum(%2$s) + %1$d AS total FROM orders GROUP BY who ORDER BY total DESC, who",
            "SELECT city, max(%2$s) FROM orders JOIN people ON who = name WHERE id <> %1$d GROUP BY city ORDER BY city",
            "SELECT id, rank() OVER (PARTITION BY who ORDER BY %2$s + %1$d, id) FROM orders ORDER BY id DESC",
            "SELECT upper(who), CASE WHEN %2$s > %1$d THEN 'high' ELSE 'low' END FROM orders ORDER BY id",
            "SELECT id, %2$s FROM orders WHERE who IN (SELECT name FROM people WHERE length(city) < %1$d + 5) ORDER BY id DESC LIMIT 3",
            "SELECT count(DISTINCT who), min(%2$s) FROM orders LEFT JOIN people ON who = name AND id < %1$d",
            "SELECT %2$s AS v FROM orders UNION SELECT %1$d ORDER BY v DESC",
            "SELECT id FROM orders WHERE %2$s + %1$d >= (SELECT min(amount) FROM orders) ORDER BY id",
            "SELECT concat(who, '-%1$d') AS tag, count(*) FROM orders GROUP BY 1 HAVING sum(%2$s) > 0 ORDER BY tag");
    private static final List<String> VALUES =
            List.of("id", "coalesce(amount, 0)", "id * 3 + 1", "length(who) + id", "abs(id - 20)", "greatest(id, 4)");

    @FunctionalInterface
    private interface Runner {
        String firstRow(String sql) throws SQLException;
    }

    private static Callable<String> each(Runner runner) {
        AtomicInteger runs = new AtomicInteger();
        return () -> {
            String mark = " /* run " + runs.incrementAndGet() + " */";
            int digest = 0;
            for (int query = 0; query < QUERIES; query++) {
                String form = FORMS.get(query % FORMS.size());
                digest = 31 * digest
                        + runner.firstRow(TABLES
                                        + form.formatted(query, VALUES.get(query / FORMS.size() % VALUES.size()))
                                        + mark)
                                .hashCode();
            }
            return String.valueOf(digest);
        };
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return each(sql -> session.sql(sql).collectAsList().get(0).mkString(","));
    }

    @Override
    public Callable<String> onDuckDb(Connection connection, Path data) {
        return each(sql -> Workload.oneRow(connection, sql));
    }

    @Override
    public Callable<String> onSpark(SparkSession spark, Path data) {
        return each(sql -> spark.sql(sql).collectAsList().get(0).mkString(","));
    }
}
