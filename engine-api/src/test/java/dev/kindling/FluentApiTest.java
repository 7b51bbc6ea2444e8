package dev.kindling;

import static dev.kindling.Frames.linesOf;
import static dev.kindling.Functions.col;
import static dev.kindling.Functions.exists;
import static dev.kindling.Functions.from_json;
import static dev.kindling.Functions.lag;
import static dev.kindling.Functions.lit;
import static dev.kindling.Functions.rank;
import static dev.kindling.Functions.sum;
import static dev.kindling.Functions.transform;
import static dev.kindling.Functions.trim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.types.StructType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FluentApiTest {
    @AutoClose
    final Session session = Session.create();

    final DataFrame scores = Frames.inPartitions(
            session,
            2,
            "team STRING, n INT, x DOUBLE",
            Row.of("a", 1, 1.5),
            Row.of("a", 3, Double.NaN),
            Row.of("b", null, null),
            Row.of(null, 3, 4.5),
            Row.of("a", 3, 0.0));

    @Test
    void sqlAndTheFluentApiBuildTheSamePlan() {
        scores.createOrReplaceTempView("scores");
        DataFrame sql = session.sql(
                "SELECT team, sum(n) AS total FROM scores WHERE n > :least GROUP BY team", Map.of("least", 1));
        DataFrame fluent =
                session.table("scores").filter("n > 1").groupBy("team").agg(sum("n").as("total"));

        assertThat(Frames.section(sql, "Physical")).isEqualTo(Frames.section(fluent, "Physical"));
    }

    @Test
    void aCachedFrameIsReadThroughAViewAndInASubquery() {
        scores.cache().createOrReplaceTempView("scores");

        assertThat(session.sql("SELECT (SELECT max(n) FROM scores) FROM scores").explainString(false))
                .contains("InMemoryTableScan")
                .doesNotContain("ExistingRDD");
    }

    @Test
    void aHintBroadcastsASideOfUnknownSize() {
        assertThat(scores.join(scores, "n").explainString(false)).contains("ShuffledHashJoin");
        assertThat(scores.join(Functions.broadcast(scores).filter("x > 1"), "n").explainString(false))
                .containsPattern("BroadcastHashJoin .* BuildRight");
    }

    @Test
    void missingValuesAreNullOrNaN() {
        assertThat(linesOf(scores.na().drop())).containsExactly("a | 1 | 1.5", "a | 3 | 0.0");
        assertThat(scores.na().drop("all", new String[] {"n", "x"}).count()).isEqualTo(4);
        assertThat(scores.na().drop(2).count()).isEqualTo(4);
        assertThat(linesOf(scores.na().fill(9).na().fill("?"))).contains("a | 3 | 9.0", "b | 9 | 9.0", "? | 3 | 4.5");
        assertThat(linesOf(scores.na().fill(Map.of("n", 0)).na().replace("*", Map.of(3, 30, 0, -1))))
                .contains("a | 30 | -1.0", "b | -1 | NULL");
    }

    @Test
    void describeAndStatSumUpColumns() {
        assertThat(linesOf(scores.describe("team", "n")))
                .containsExactly(
                        "count | 4 | 4", "mean | NULL | 2.5", "stddev | NULL | 1.0", "min | a | 1", "max | b | 3");
        assertThat(linesOf(scores.select("n").summary("50%", "count_distinct")))
                .containsExactly("50% | 3", "count_distinct | 2");
        assertThat(scores.stat().approxQuantile("x", new double[] {0, 1}, 0)).containsExactly(0.0, 4.5);
        assertThat(session.range(9)
                        .withColumn("y", col("id").multiply(-2))
                        .stat()
                        .corr("id", "y"))
                .isEqualTo(-1.0);
        assertThat(linesOf(scores.stat().crosstab("team", "n")))
                .containsExactlyInAnyOrder("a | 1 | 2 | 0", "b | 0 | 0 | 1", "null | 0 | 1 | 0");
        assertThat(linesOf(scores.stat().freqItems(new String[] {"team", "n"}, 0.5)))
                .containsExactly("[a] | [3]");
        assertThat(scores.stat().sampleBy("team", Map.of("a", 1.0), 1).count()).isEqualTo(3);
    }

    @Test
    void rollupPivotAndUnpivotReshape() {
        DataFrame known = scores.na().drop(new String[] {"team", "n"});

        assertThat(linesOf(known.rollup("team", "n").count()))
                .containsExactlyInAnyOrder("a | 1 | 1", "a | 3 | 2", "a | NULL | 3", "NULL | NULL | 3");
        assertThat(known.cube("team", "n").count().count()).isEqualTo(6);
        assertThat(linesOf(known.groupBy("team").pivot("n").count().unpivot(new Column[] {col("team")}, "n", "count")))
                .containsExactly("a | 1 | 1", "a | 3 | 2");
    }

    @Test
    void setOperationsCountRepeatsOnlyWithAll() {
        DataFrame some = scores.select("n");
        DataFrame others = Frames.of(session, "n INT", Row.of(3), Row.of(3), Row.of((Object) null));

        assertThat(linesOf(some.intersect(others))).containsExactlyInAnyOrder("3", "NULL");
        assertThat(linesOf(some.intersectAll(others))).containsExactlyInAnyOrder("3", "3", "NULL");
        assertThat(linesOf(some.except(others))).containsExactly("1");
        assertThat(linesOf(some.exceptAll(others))).containsExactlyInAnyOrder("1", "3");
        assertThat(linesOf(scores.dropDuplicates("n")))
                .containsExactlyInAnyOrder("a | 1 | 1.5", "a | 3 | NaN", "b | NULL | NULL");
    }

    @Test
    void unionByNameMatchesNestedFieldsToo() {
        DataFrame first = session.sql("SELECT 1 AS a, array(named_struct('x', 1, 'y', 2)) AS s");
        DataFrame second = session.sql("SELECT array(named_struct('y', 20, 'x', 10)) AS S, 'z' AS b, 2L AS a");

        assertThat(linesOf(first.unionByName(second, true)))
                .containsExactly("1 | [{1, 2}] | NULL", "2 | [{10, 20}] | z");
        Frames.assertFails("UNRESOLVED_COLUMN_AMONG_FIELD_NAMES", "`b`", () -> first.unionByName(second));
    }

    @Test
    void randomSplitDealsEachRowOnceEvenAmongEqualRows() {
        DataFrame[] parts =
                session.range(10_000).select(col("id").mod(3)).repartition(4).randomSplit(new double[] {3, 1}, 7);

        assertThat(parts[0].count()).isBetween(7300L, 7700L).isEqualTo(10_000 - parts[1].count());
        assertThat(session.range(10).tail(2)).containsExactly(Row.of(8L), Row.of(9L));
    }

    @Test
    void windowsRankAndLookBack() {
        WindowSpec byN = Window.partitionBy("team").orderBy("n", "x");
        DataFrame windows = scores.filter("team = 'a'")
                .select(
                        rank().over(Window.orderBy("n")),
                        lag("x", 1).over(byN),
                        sum("n").over(byN.rowsBetween(-1, Window.currentRow())));

        assertThat(linesOf(windows)).containsExactlyInAnyOrder("1 | NULL | 1", "2 | 1.5 | 4", "2 | 0.0 | 6");
    }

    @Test
    void nestedLambdasSeeEachOthersParameters() {
        DataFrame one = session.range(1);
        StructType odd = new StructType().add("a `b`", "int");

        assertThat(linesOf(one.select(transform(lit(List.of(1, 5)), x -> exists(lit(List.of(2, 3)), y -> y.gt(x))))))
                .containsExactly("[true, false]");
        assertThat(linesOf(one.select(
                        trim(lit("xax"), "x"),
                        from_json(lit("{\"a `b`\": 4}"), odd).getField("a `b`"))))
                .containsExactly("a | 4");
    }

    @Test
    void droppingAColumnThatIsNotThereChangesNothing() {
        assertThat(session.sql("SELECT 1 AS a, 2 AS b").drop(col("c"), col("A")).columns())
                .containsExactly("b");
    }

    @Test
    void argumentsThatCannotWorkAreRefusedAtTheCall() {
        Frames.assertFails(
                "INVALID_PARAMETER_VALUE",
                "Use fill",
                () -> session.sql("SELECT 'x' AS a").na().replace("a", Collections.singletonMap(null, "y")));
        Frames.assertFails(
                "INVALID_PARAMETER_VALUE",
                "cannot be negative",
                () -> session.parallelize(List.of(1)).top(-1));
    }

    @Test
    void aFrameSortsAndFiltersByAggregatesThatItDidNotCompute() {
        DataFrame counts = session.sql("VALUES ('a', 9), ('b', 1), ('b', 2) AS t(k, v)")
                .groupBy("k")
                .count();
        assertThat(counts.orderBy(Functions.sum("v")).collectAsList())
                .containsExactly(Row.of("b", 2L), Row.of("a", 1L));
        assertThat(counts.filter(Functions.max("v").gt(5)).collectAsList()).containsExactly(Row.of("a", 1L));
    }

    @Test
    void aFrameSelectsTheKeyThatAJoinByNameHid() {
        DataFrame right = session.range(1);
        DataFrame joined = session.range(2).join(right, "id", "left");
        assertThat(joined.select(Functions.col("id"), right.col("id")).collectAsList())
                .containsExactlyInAnyOrder(Row.of(0L, 0L), Row.of(1L, null));
    }

    @Test
    void aPivotFindsItsValues() {
        DataFrame pivoted = session.sql("VALUES (1, 'y', 5), (1, 'x', 6), (2, NULL, 7) AS t(k, c, v)")
                .groupBy("k")
                .pivot("c")
                .sum("v");
        assertThat(pivoted.columns()).containsExactly("k", "null", "x", "y");
        assertThat(pivoted.collectAsList())
                .containsExactlyInAnyOrder(Row.of(1, null, 6L, 5L), Row.of(2, 7L, null, null));
    }

    @Test
    void percentilesOfAnOrderTakeTheirValuesAsAnArgument() {
        DataFrame values = session.sql("VALUES (0), (10), (NULL) t(x)");
        assertThat(values.agg(
                                Functions.percentile_cont(col("x"), lit(0.25)),
                                Functions.percentile_disc(col("x"), lit(0.25)),
                                Functions.percentile_disc(col("x").desc(), lit(0.25)))
                        .first())
                .isEqualTo(Row.of(2.5, 0.0, 10.0));
    }
}
