package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.lambda.UDF1;
import dev.kindling.metrics.StageReport;
import dev.kindling.types.DataTypes;
import dev.kindling.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    static final String HOSTILE = "</text></pre>'\"><img src=x onerror=alert(1)>&amp;%s`*_a_*`\n%%{init}%%";

    @AutoClose
    final Session session = Session.builder().config("kindling.threads", 2).create();

    @TempDir
    Path folder;

    private String reportOf(DataFrame frame) throws IOException {
        Path file = folder.resolve("reports/job.html");
        frame.writeReport(file);
        return Files.readString(file);
    }

    @Test
    void oneRunGivesTheRowsAndTheReport() {
        AtomicLong calls = new AtomicLong();
        session.udf().register("counted", (UDF1<Long, Long>) id -> id + calls.incrementAndGet(), DataTypes.LongType);
        DataFrame frame =
                session.range(4).selectExpr("counted(id) AS n").groupBy("n").count();
        Path page = folder.resolve("job.html");
        List<Consumer<DataFrame>> actions = List.of(
                DataFrame::collectAsList,
                rows -> rows.showString(9, 0, false),
                rows -> rows.write().option("singleFile", true).csv(folder.resolve("rows.csv")));
        for (Consumer<DataFrame> action : actions) {
            calls.set(0);
            frame.writeReport(page, action);
            assertThat(calls).hasValue(4);
            assertThat(page).content().contains("HashAggregate", "succeeded").doesNotContain("Not run");
            assertThat(page.toFile().delete()).isTrue();
        }
        assertThatThrownBy(() -> frame.writeReport(page, DataFrame::columns)).hasMessageContaining("ran no job");
    }

    @Test
    void anRddsReportHasItsOperationsWithTheirElements() throws IOException {
        Path page = folder.resolve("job.html");
        wordCounts(session, "x").sortByKey().writeReport(page);
        String html = Files.readString(page);
        assertThat(html)
                .containsSubsequence(
                        "succeeded",
                        "Bottleneck: ",
                        ">parallelize[",
                        ">30,000<",
                        ">flatMap[",
                        ">90,000<",
                        ">Shuffle for reduceByKey[",
                        ">1,008<",
                        "exchanged ",
                        "] ← 1<",
                        ">1,002<",
                        ">Sample for sortByKey[",
                        "] ← 3<",
                        ">count<",
                        "id='timeline'",
                        "Lineage",
                        "+-(3) mapToPair")
                .doesNotContain("Not run");
        assertThat(count("class='box ", html)).isEqualTo(4);
        assertThat(count("class='edge'", html)).isEqualTo(4);
    }

    /** The words are the numbers below 1,000, "and", and {@code word}. */
    static PairRdd<String, Integer> wordCounts(Session session, String word) {
        return session.parallelize(IntStream.range(0, 30_000).boxed().toList(), 3)
                .flatMap(n -> List.of(String.valueOf(n / 30), "and", word).iterator())
                .mapToPair(each -> Pair.of(each, 1))
                .reduceByKey(Integer::sum);
    }

    @Test
    void theSlowLambdaIsTheBottleneckOfAFewElementsAndOfMany() {
        Path page = folder.resolve("job.html");
        for (int elements : List.of(10, 50_000)) {
            Rdd<Integer> slow = session.parallelize(
                            IntStream.range(0, elements).boxed().toList(), 1)
                    .map(n -> n + 1)
                    .filter(n -> {
                        if (n > elements - 5) {
                            Thread.sleep(200);
                        }
                        return true;
                    });
            slow.map(n -> n - 1).writeReport(page);
            assertThat(page).content().contains("Bottleneck: " + slow + "</b>");
        }
    }

    @Test
    void anRddsActionRunsOnceAndItsFailureIsReported() {
        Path page = folder.resolve("job.html");
        LongAccumulator calls = session.longAccumulator();
        Rdd<Integer> numbers = session.parallelize(List.of(0, 1, 2), 1).map(n -> {
            calls.add(1);
            return n;
        });
        numbers.writeReport(page, rdd -> assertThat(rdd.take(3)).containsExactly(0, 1, 2));
        assertThat(calls.value()).isEqualTo(3);
        assertThat(page).content().contains("succeeded", numbers.toString());
        Frames.assertFails("TASK_FAILED", "", () -> numbers.map(n -> 1 / n).writeReport(page));
        assertThat(page).content().contains(" failed in ", "/ by zero", "4 failed attempts");
    }

    @Test
    void onlyAReportMetersAnRdd() {
        wordCounts(session, "x").count();
        assertThat(session.lastJob().orElseThrow().operators()).isEmpty();
        assertThat(session.lastJob().orElseThrow().stages())
                .extracting(StageReport::inputs)
                .containsExactly(List.of(), List.of(1));
    }

    @Test
    void theRddUnderAFrameAndTheWriteAboveItAreDrawn() throws IOException {
        Path page = folder.resolve("job.html");
        session.createDataFrame(
                        wordCounts(session, "x").map(pair -> Row.of(pair.key())), StructType.fromDDL("w STRING"))
                .writeReport(page, frame -> frame.write().csv(folder.resolve("words")));
        String html = Files.readString(page);
        assertThat(html).containsSubsequence(">flatMap[", "] ← 1<", ">map[", ">Scan ExistingRDD<", ">Write csv<");
        assertThat(count("class='edge'", html)).isOne();
    }

    private static long count(String part, String text) {
        return Pattern.compile(part, Pattern.LITERAL).matcher(text).results().count();
    }

    /** A frame of 3,000 rows whose first task fails once. */
    static DataFrame flaky(Session session, int partitions) {
        AtomicBoolean failed = new AtomicBoolean();
        return session.range(0, 3000, 1, partitions)
                .map(
                        row -> {
                            if (row.getLong(0) == 0 && !failed.getAndSet(true)) {
                                throw new IOException(HOSTILE);
                            }
                            return row.getLong(0);
                        },
                        Long.class);
    }

    @Test
    void aReportHasEveryStageWithItsRowsAndTheFourPlans() throws IOException {
        DataFrame names = session.range(7).toDF("k");
        String html = reportOf(session.range(0, 12_345, 1, 3)
                .selectExpr("id % 7 AS k")
                .join(names, "k")
                .groupBy("k")
                .count()
                .orderBy("count"));
        assertThat(html)
                .containsSubsequence(
                        "succeeded",
                        "Bottleneck: ",
                        "BroadcastHashJoin",
                        ">12,345<",
                        "exchanged ",
                        "id='timeline'",
                        "Parsed Logical Plan",
                        "Analyzed Logical Plan",
                        "Optimized Logical Plan",
                        "Physical Plan")
                .doesNotContain("Not run", "<script", "http:", "https:");
        assertThat(count("class='box ", html)).isEqualTo(5);
        assertThat(count("class='edge'", html)).isEqualTo(4);
    }

    @Test
    void buildingABroadcastsTableIsNoSkew() {
        DataFrame joined =
                session.range(0, 400_000, 1, 4).repartition(4).join(Functions.broadcast(session.range(400_000)), "id");
        assertThat(joined.explainString("analyze")).doesNotContain("where the median task read");
    }

    @Test
    void aThreadForEachTaskDoesNotGetALaneForEach() throws IOException {
        try (Session own = Session.builder()
                .config("kindling.threads", 2)
                .executor(task -> new Thread(task, "").start())
                .create()) {
            assertThat(reportOf(own.range(0, 1_000_000, 1, 300)))
                    .contains("slot 1<")
                    .doesNotContain("slot 4<");
        }
    }

    @Test
    void retriesAndSpillsAreMarked() throws IOException {
        session.conf().set("kindling.shuffle.toDisk", true);
        assertThat(reportOf(flaky(session, 2).repartition(3)))
                .contains("<path class='failed'", "<rect class='spill'", "1 failed attempt", "Retries <b>1<")
                .doesNotContain("<img");
    }

    @Test
    void aFailedJobIsReportedAndThrown() throws IOException {
        Path file = folder.resolve("failed.html");
        Frames.assertFails(
                "DIVIDE_BY_ZERO",
                "",
                () -> session.range(5).selectExpr("1 / id").repartition(2).writeReport(file));
        assertThat(Files.readString(file)).contains(" failed in ", "[DIVIDE_BY_ZERO]", "Not run");
    }

    @Test
    void limitsCachesAndEmptyResultsAreReported() throws IOException {
        assertThat(reportOf(session.range(1L << 50).limit(3)))
                .contains("CollectLimit")
                .doesNotContain("Not run");
        assertThat(reportOf(session.range(5).filter("false")))
                .contains("succeeded")
                .doesNotContain("Not run");
        String cached = reportOf(session.range(100).groupBy("id").count().cache());
        assertThat(cached).contains("InMemoryTableScan").containsOnlyOnce("class='edge'");
    }

    @Test
    void aFolderIsRefusedBeforeTheJobRuns() {
        Frames.assertFails(
                "INVALID_PARAMETER_VALUE", "is a folder", () -> session.range(1).writeReport(folder));
        assertThat(session.lastJob()).isEmpty();
    }

    @Test
    void noPasswordIsShown() throws IOException {
        DataFrame table = session.read()
                .format("jdbc")
                .option("url", "jdbc:h2:mem:report;USER=sa;PASSWORD=hunter2")
                .option("query", "SELECT 1 AS one")
                .load();
        assertThat(reportOf(table) + table.explainString("mermaid"))
                .contains("jdbc")
                .doesNotContain("hunter2");
    }

    @Test
    void mermaidHasTheStagesAndRunsNothing() {
        DataFrame counts = Frames.of(session, "unit_price INT, k INT", Row.of(1, 2))
                .filter("unit_price > 200")
                .groupBy("k")
                .count();
        assertThat(counts.explainString("mermaid")).isEqualTo("""
            ---
            config: {flowchart: {wrappingWidth: 600}}
            ---
            flowchart TD
                s1["<b>Stage 1</b><br/>LocalTableScan<br/>Filter (unit_price #62; 200)<br/>HashAggregate by k"]
                s2["<b>Stage 2</b><br/>HashAggregate by k"]
                s1 -->|"shuffle by k"| s2
            """);
        assertThat(session.lastJob()).isEmpty();
    }

    @Test
    void namesStayTextInMermaid() {
        for (String name : List.of(HOSTILE, HOSTILE.substring(40), "$$x$$ fa:fa-car")) {
            String chart = session.range(3).toDF(name).distinct().explainString("mermaid");
            assertThat(chart.replaceAll("</?b>|<br/>|-->", ""))
                    .hasLineCount(7)
                    .doesNotContain("<", ">", "&", "`", "%", "*", "_a_", "$", "#36;#36;", "#58;fa-");
            assertThat(count("\"", chart)).isEqualTo(6);
        }
    }
}
