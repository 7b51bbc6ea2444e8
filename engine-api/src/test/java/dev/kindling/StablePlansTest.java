package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The text of {@code explain(true)} before a run says nothing of the machine, the folder or what came before. */
class StablePlansTest {
    @TempDir
    Path folder;

    /** Prints the plans, for a JVM with other resources. */
    public static void main(String[] args) {
        try (Session session = Session.create()) {
            System.out.print(plans(session, Path.of(args[0])));
        }
    }

    private static String plans(Session session, Path folder) {
        DataFrame rows = session.range(100_000).selectExpr("id", "int(id % 100) AS k", "timestamp_seconds(id) AS t");
        rows.write().parquet(folder.resolve("facts").toString());
        rows.write().option("header", "true").csv(folder.resolve("lines").toString());
        DataFrame facts = session.read().parquet(folder.resolve("facts").toString());
        DataFrame lines = session.read()
                .option("header", "true")
                .option("inferSchema", "true")
                .csv(folder.resolve("lines").toString());
        DataFrame fromRdd = session.createDataFrame(session.parallelize(List.of(1, 2, 3)), Integer.class);
        facts.createOrReplaceTempView("facts");
        return Stream.of(
                        facts.filter("id < 50000").join(lines, "id").orderBy("id"),
                        facts.join(session.range(7).toDF("k"), "k").groupBy("k").count(),
                        fromRdd.union(fromRdd).distinct().repartition(Functions.col("value")),
                        session.range(10).cache().limit(3),
                        facts.filter("id > unix_micros(now()) - 9 AND k IN (unix_date(current_date()), 1)")
                                .selectExpr("localtimestamp()", "to_json(array(now()))"),
                        session.sql("VALUES (now()), (now())"),
                        session.range(9_000_000).join(session.range(3_000_000), "id"),
                        facts.filter("t > '1970-01-01 09:00' AND t < TIMESTAMP '1970-01-03' + INTERVAL 1 DAY")
                                .filter("t NOT IN (DATE '1970-01-02', TIMESTAMP '1970-01-02 00:00:01Z')")
                                .filter(
                                        "id < unix_timestamp('1970-01-05', 'yyyy-MM-dd') AND k <> hour(timestamp_seconds(0))"),
                        facts.groupBy("k")
                                .pivot("t", List.of("1970-01-01 09:00"))
                                .count(),
                        session.sql(
                                "SELECT from_unixtime(0), current_timezone(), TIMESTAMP '2020-01-01', from_json('[\"2020-01-01\"]', 'array<timestamp>')"),
                        session.sql(
                                "SELECT transform(array(k), x -> x + 1), rank() OVER (ORDER BY id) FROM facts WHERE id > (SELECT avg(id) FROM facts)"))
                .map(frame -> frame.explainString(true))
                .collect(Collectors.joining());
    }

    private String plansWith(int threads) throws IOException {
        try (Session session =
                Session.builder().config("kindling.threads", threads).create()) {
            for (int earlier = 0; earlier < threads; earlier++) {
                assertThat(session.range(3).rdd().count()).isEqualTo(3);
            }
            return plans(session, Files.createTempDirectory(folder, "run"));
        }
    }

    @Test
    void threadsAndEarlierQueriesChangeNothing() throws IOException {
        assertThat(plansWith(13))
                .isEqualTo(plansWith(1))
                .doesNotContain(folder.getFileName().toString());
    }

    @Test
    void theClockIsShownAsItWasWritten() {
        try (Session session = Session.create()) {
            session.sql("SELECT DATE '2020-01-01' AS day").write().parquet(folder.resolve("days"));
            DataFrame past =
                    session.read().parquet(folder.resolve("days")).filter("day < date_sub(current_date(), 3 + 4)");
            assertThat(past.explainString(false)).contains("LessThan(day,date_sub(current_date(), 7))");
            assertThat(past.filter("day < 'yesterday' AND day <> DATE 'today'").explainString(true))
                    .contains("LessThan(day,cast(yesterday as date))", "DATE 'today'")
                    .doesNotContainPattern("\\d{4}-\\d\\d-\\d\\d");
            assertThat(past.count()).isEqualTo(1);
        }
    }

    @Test
    void aConstantThatIsUsedTwiceAtEachStepStaysShort() {
        try (Session session = Session.create()) {
            DataFrame steps = session.range(1).selectExpr("TIMESTAMP '2024-01-01 00:00:00' AS t");
            for (int step = 0; step < 40; step++) {
                steps = steps.selectExpr("greatest(t, t + INTERVAL 1 DAY) AS t");
            }
            assertThat(steps.explainString(false)).hasSizeLessThan(1000);
            assertThat(steps.selectExpr("string(date(t))", "DATE ' yesterday  ' < current_date()")
                            .first())
                    .isEqualTo(Row.of("2024-02-10", true));
        }
    }

    @Test
    void aLimitThatIsSetShowsInThePlan() {
        try (Session session = Session.create()) {
            DataFrame joined = session.range(9_000_000).join(session.range(3_000_000), "id");
            assertThat(joined.explainString(false)).contains("BroadcastHashJoin");
            session.conf().set("kindling.memory.limit", "128m");
            assertThat(joined.explainString(false)).contains("ShuffledHashJoin");
        }
    }

    @Test
    void coresHeapLocaleAndZoneChangeNothing() throws Exception {
        List<String> options = List.of(
                "-Xmx256m",
                "-XX:ActiveProcessorCount=7",
                "-XX:TieredStopAtLevel=1",
                "-Duser.language=tr",
                "-Duser.timezone=Asia/Tokyo");
        assertThat(Jvm.outputOf(
                        Jvm.of(options, getClass(), folder.resolve("other").toString())))
                .isEqualTo(plansWith(2));
    }
}
