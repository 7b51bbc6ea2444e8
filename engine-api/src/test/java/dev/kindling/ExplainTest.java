package dev.kindling;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.metrics.JobReport;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
    @AutoClose
    final Session session = Session.create();

    private DataFrame strings() {
        return Frames.inPartitions(
                session,
                2,
                "c1 STRING, c2 STRING, c3 STRING",
                Row.of("1", "2", "a"),
                Row.of("0", "3", "b"),
                Row.of("4", null, "c"));
    }

    private DataFrame counts() {
        return Frames.inPartitions(
                        session, 3, "category STRING, amount INT", Row.of("a", 250), Row.of("b", 20), Row.of("a", 900))
                .filter(col("amount").gt(200))
                .groupBy("category")
                .count();
    }

    @Test
    void twoFiltersOverAnRddBecomeOne() {
        DataFrame frame =
                strings().filter(col("c1").notEqual(0.0)).filter(col("c2").notEqual(0.0));

        assertThat(frame.explainString(true)).isEqualTo("""
                == Parsed Logical Plan ==
                Filter NOT ('c2 = 0.0)
                +- Filter NOT (cast(c1#1 as double) = 0.0)
                   +- LogicalRDD [c1#1, c2#2, c3#3], false

                == Analyzed Logical Plan ==
                c1: string, c2: string, c3: string
                Filter NOT (cast(c2#2 as double) = 0.0)
                +- Filter NOT (cast(c1#1 as double) = 0.0)
                   +- LogicalRDD [c1#1, c2#2, c3#3], false

                == Optimized Logical Plan ==
                Filter (isnotnull(c1#1) AND isnotnull(c2#2) AND NOT (cast(c1#1 as double) = 0.0) AND NOT (cast(c2#2 as double) = 0.0))
                +- LogicalRDD [c1#1, c2#2, c3#3], false

                == Physical Plan ==
                Filter (isnotnull(c1#1) AND isnotnull(c2#2) AND NOT (cast(c1#1 as double) = 0.0) AND NOT (cast(c2#2 as double) = 0.0))
                +- Scan ExistingRDD[c1#1, c2#2, c3#3]
                """);
        assertThat(frame.collectAsList()).containsExactly(Row.of("1", "2", "a"));
    }

    @Test
    void aStringBesideAnIntIsCastToBigint() {
        assertThat(Frames.section(strings().filter(col("c1").notEqual(0)), "Analyzed"))
                .contains("Filter NOT (cast(c1#1 as bigint) = cast(0 as bigint))");
    }

    @Test
    void aGroupedCountIsOneJobOfTwoStages() {
        DataFrame counts = counts();

        assertThat(counts.explainString(false)).isEqualTo("""
                == Physical Plan ==
                HashAggregate(keys=[category#1], functions=[count(1)], output=[category#1, count#3L])
                +- Exchange hashpartitioning(category#1, 200), ENSURE_REQUIREMENTS
                   +- HashAggregate(keys=[category#1], functions=[partial_count(1)], output=[category#1, count#4L])
                      +- Filter (isnotnull(amount#2) AND (amount#2 > 200))
                         +- Scan ExistingRDD[category#1, amount#2]
                """);
        assertThat(session.lastJob()).isEmpty();
        assertThat(counts.collectAsList()).containsExactly(Row.of("a", 2L));
        JobReport job = session.lastJob().orElseThrow();
        assertThat(job.id()).isEqualTo(1);
        assertThat(job.stages()).extracting(stage -> stage.tasks().size()).containsExactly(3, 1);
    }

    @Test
    void theSameQueryPrintsTheSameTextWhateverCameBefore() {
        assertThat(counts().explainString(true)).isEqualTo(counts().explainString(true));
    }

    @Test
    void drawnSeedsAndTemporaryFoldersDoNotShow(@TempDir Path first, @TempDir Path second) {
        assertThat(byChance(first)).isEqualTo(byChance(second)).contains("rand()", "uuid()");
    }

    private String byChance(Path folder) {
        session.range(10).write().mode("overwrite").parquet(folder);
        return session.read()
                .parquet(folder)
                .sample(0.5)
                .randomSplit(new double[] {1, 1})[0]
                .selectExpr("rand()", "uuid()", "shuffle(array(id))")
                .explainString("extended");
    }

    @Test
    void anInputThatIsSpreadAsNeededGetsNoExchange() {
        DataFrame byKey =
                session.range(100).select(col("id").mod(7).as("k"), col("id")).repartition(4, col("k"));
        session.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);

        assertThat(byKey.groupBy("k").count().explainString(false)).containsOnlyOnce("Exchange");
        assertThat(byKey.groupBy("k", "id")
                        .count()
                        .groupBy("k")
                        .agg(sum("count"))
                        .explainString(false))
                .containsOnlyOnce("Exchange");
        assertThat(byKey.join(session.range(5).toDF("k"), "k").explainString("stages"))
                .contains("3 stages, 2 shuffles", "hashpartitioning(k#4L, 4)");
        assertThat(session.range(0, 9, 1, 1).orderBy("id").distinct().explainString(false))
                .doesNotContain("Exchange");
    }

    @Test
    void stagesAreExplainedBeforeAnythingRuns() {
        assertThat(counts().explainString("stages"))
                .containsSubsequence(
                        "2 stages, 1 shuffle",
                        "Stage 1: 3 tasks",
                        "partial_count(1)",
                        "Scan ExistingRDD",
                        "because the aggregation needs all rows with equal category in one task",
                        "Stage 2: up to 200 tasks",
                        "after stage 1",
                        "Read stage 1");
        session.conf().set("spark.sql.adaptive.enabled", false);
        assertThat(counts().explainString("stages")).contains("Stage 2: 200 tasks");
        assertThat(session.lastJob()).isEmpty();
    }

    @Test
    void theStagesThatAreExplainedAreThoseThatRun() {
        DataFrame frame =
                counts().join(session.range(3), col("count").equalTo(col("id"))).orderBy("category");
        String outline = frame.explainString("stages");
        frame.collectAsList();

        assertThat(outline).contains(session.lastJob().orElseThrow().stages().size() + " stages, ");
    }

    @Test
    void analyzeRunsTheJobAndNamesTheBottleneck() {
        assertThat(counts().explainString("analyze"))
                .containsSubsequence(
                        "HashAggregate",
                        "rows=1, time=",
                        "Exchange",
                        "shuffled=",
                        "Filter",
                        "rows=2,",
                        "Scan ExistingRDD",
                        "rows=3,",
                        "in 2 stages and 4 tasks",
                        "Bottleneck: ",
                        "Skew: ");
    }

    @Test
    void analyzeNamesASkewedTask() {
        DataFrame skewed = session.range(200_000)
                .repartition(4, Functions.when(col("id").lt(190_000), 0).otherwise(col("id")));

        assertThat(skewed.explainString("analyze"))
                .containsPattern("Skew: task \\d of stage 2 .* read 1.5 MiB where the median task read");
    }

    @Test
    void rulesAreShownWithBeforeAndAfter() {
        assertThat(strings()
                        .filter(col("c1").isNotNull())
                        .filter(col("c2").isNotNull())
                        .explainString("rules"))
                .isEqualTo("""
                == Optimizer Rules ==

                === CombineFilters ===
                Before:
                  Filter isnotnull(c2#2)
                  +- Filter isnotnull(c1#1)
                     +- LogicalRDD [c1#1, c2#2, c3#3], false
                After:
                  Filter (isnotnull(c1#1) AND isnotnull(c2#2))
                  +- LogicalRDD [c1#1, c2#2, c3#3], false
                """);
    }
}
