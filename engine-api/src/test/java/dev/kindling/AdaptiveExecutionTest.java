package dev.kindling;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.when;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import dev.kindling.metrics.StageReport;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdaptiveExecutionTest {
    @AutoClose
    final Session session = Mode.DEFAULT.builder().config("kindling.threads", 2).create();

    private int tasksOfLastStage() {
        List<StageReport> stages = session.lastJob().orElseThrow().stages();
        return stages.get(stages.size() - 1).tasks().size();
    }

    @Test
    void twoHundredPartitionsOfTinyDataRunAsOneTask() {
        DataFrame counts = session.range(1000).groupBy(col("id").mod(500)).count();

        assertThat(counts.collectAsList()).hasSize(500);
        assertThat(tasksOfLastStage()).isEqualTo(1);
        assertThat(counts.explainString(false))
                .contains("isFinalPlan=true", ", 200), ENSURE_REQUIREMENTS (read by 1 task)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark.sql.adaptive.enabled", "spark.sql.adaptive.coalescePartitions.enabled"})
    void mergingCanBeTurnedOff(String key) {
        session.conf().set(key, false);

        assertThat(session.range(1000).distinct().collectAsList()).hasSize(1000);
        assertThat(tasksOfLastStage()).isEqualTo(200);
    }

    @Test
    void largerDataKeepsEveryThreadBusy() {
        session.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "64m");

        assertThat(session.range(400_000).distinct().rdd().getNumPartitions()).isBetween(2, 3);
    }

    @Test
    void aSideWhoseTableWouldNotFitInMemoryIsNotBroadcast() {
        session.conf().set("kindling.memory.limit", "24m");
        DataFrame keys =
                session.range(500_000).select(col("id").multiply(1_000_003).as("k"));

        assertThat(keys.join(keys, "k").count()).isEqualTo(500_000);
    }

    @Test
    void aSideThatTurnsOutSmallIsBuiltOnAndShared() {
        DataFrame unknownButSmall = Frames.inPartitions(session, 2, "id BIGINT", Row.of(5L), Row.of(7L));
        session.conf().set("spark.sql.autoBroadcastJoinThreshold", "10k");
        DataFrame joined = unknownButSmall.join(session.range(100_000), "id");

        assertThat(joined.explainString(false)).containsPattern("ShuffledHashJoin .* BuildRight");
        assertThat(joined.collectAsList()).containsExactlyInAnyOrder(Row.of(5L), Row.of(7L));
        assertThat(joined.explainString(false))
                .containsPattern("BroadcastHashJoin .* BuildLeft \\(chosen for \\d+ bytes");
    }

    @ParameterizedTest
    @CsvSource({"inner, true", "left, true", "anti, true", "right, false", "full, false"})
    void aSkewedPartitionIsSplitWhereThatKeepsTheRows(String type, boolean splits) {
        session.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        session.conf().set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "50k");
        session.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "100k");
        DataFrame facts = session.range(30_000)
                .select(
                        when(col("id").lt(20_000), 1).otherwise(col("id")).as("k"),
                        col("id").as("fact"));
        DataFrame joined = facts.join(session.range(25_000).select(col("id").as("k")), "k", type);

        List<Row> adaptive = joined.collectAsList();
        assertThat(joined.explainString(false).contains("skewed partitions split: 1"))
                .isEqualTo(splits);
        long groups = joined.groupBy("k").count().count();
        session.conf().set("spark.sql.adaptive.enabled", false);

        assertThat(HashMultiset.create(adaptive).equals(HashMultiset.create(joined.collectAsList())))
                .isTrue();
        assertThat(groups).isEqualTo(joined.select("k").distinct().count());
    }
}
