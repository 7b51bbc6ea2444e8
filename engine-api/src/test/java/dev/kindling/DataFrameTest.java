package dev.kindling;

import static dev.kindling.Functions.array;
import static dev.kindling.Functions.array_contains;
import static dev.kindling.Functions.avg;
import static dev.kindling.Functions.col;
import static dev.kindling.Functions.count;
import static dev.kindling.Functions.explode;
import static dev.kindling.Functions.explode_outer;
import static dev.kindling.Functions.get;
import static dev.kindling.Functions.lit;
import static dev.kindling.Functions.max;
import static dev.kindling.Functions.min;
import static dev.kindling.Functions.split;
import static dev.kindling.Functions.sum;
import static dev.kindling.Functions.upper;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.types.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Mode.class)
class DataFrameTest {
    @Parameter
    Mode mode;

    @AutoClose
    Session session;

    DataFrame sales;

    @BeforeEach
    void start() {
        session = mode.builderForManyRows().create();
        sales = Frames.inPartitions(
                session,
                3,
                "item STRING, n INT, tags STRING",
                Row.of("fig", 3, "a b"),
                Row.of("kiwi", null, ""),
                Row.of("fig", 5, null),
                Row.of(null, 7, "c"),
                Row.of("lime", -1, "a"));
    }

    @AfterEach
    void nothingStaysReserved() {
        assertThat(session.reservedMemory()).isZero();
    }

    @Test
    void aggregatesSkipNullsAndNullIsAGroup() {
        assertThat(sales.groupBy("item")
                        .agg(count("*"), count("n"), sum("n"), min("n"), max("tags"), avg("n"))
                        .collectAsList())
                .containsExactlyInAnyOrder(
                        Row.of("fig", 2L, 2L, 8L, 3, "a b", 4.0), Row.of("kiwi", 1L, 0L, null, null, "", null),
                        Row.of(null, 1L, 1L, 7L, 7, "c", 7.0), Row.of("lime", 1L, 1L, -1L, -1, "a", -1.0));
    }

    @Test
    void anAggregateOfNoRowsGivesOneRow() {
        assertThat(sales.filter(col("n").gt(99))
                        .agg(count("*"), sum("n"), max("item"))
                        .collectAsList())
                .containsExactly(Row.of(0L, null, null));
        assertThat(session.createDataFrame(session.<Row>emptyRDD(), sales.schema())
                        .count())
                .isZero();
    }

    @Test
    void explodeDropsEmptyListsUnlessItIsOuter() {
        assertThat(sales.select(col("n"), explode(split(col("tags"), " "))).collectAsList())
                .containsExactly(Row.of(3, "a"), Row.of(3, "b"), Row.of(null, ""), Row.of(7, "c"), Row.of(-1, "a"));
        assertThat(sales.filter(col("n").equalTo(5))
                        .select(col("n"), explode_outer(split(col("tags"), " ")))
                        .collectAsList())
                .containsExactly(Row.of(5, null));
    }

    @Test
    void withColumnReplacesInPlaceOrAppends() {
        DataFrame changed = sales.withColumn("ITEM", upper(col("item"))).withColumn("twice", col("n").multiply(2));

        assertThat(changed.columns()).containsExactly("ITEM", "n", "tags", "twice");
        assertThat(changed.first()).isEqualTo(Row.of("FIG", 3, "a b", 6));
    }

    @Test
    void sortLimitAndOffsetKeepTheOrder() {
        DataFrame sorted = sales.select("item").orderBy(col("n").desc());

        assertThat(sorted.collectAsList())
                .extracting(row -> row.get(0))
                .containsExactly(null, "fig", "fig", "lime", "kiwi");
        assertThat(sorted.offset(2).limit(2).collectAsList()).containsExactly(Row.of("fig"), Row.of("lime"));
        assertThat(sales.limit(4).count()).isEqualTo(4);
        assertThat(sales.limit(0).collectAsList()).isEmpty();
    }

    @Test
    void unionWidensTypesAndDistinctTreatsNullsAsEqual() {
        DataFrame both = sales.select("n").union(session.range(3, 5)).union(sales.select("n"));

        assertThat(both.schema().catalogString()).isEqualTo("struct<n:bigint>");
        assertThat(both.distinct().orderBy("n").collectAsList())
                .extracting(row -> row.get(0))
                .containsExactly(null, -1L, 3L, 4L, 5L, 7L);
    }

    @Test
    void aJoinByNameGivesTheKeyOnceAndNullMatchesNothing() {
        DataFrame prices =
                Frames.of(session, "price INT, item STRING", Row.of(2, "fig"), Row.of(9, "plum"), Row.of(4, null));

        assertThat(sales.drop("tags").join(prices, "item", "full").collectAsList())
                .containsExactlyInAnyOrder(
                        Row.of("fig", 3, 2),
                        Row.of("fig", 5, 2),
                        Row.of("kiwi", null, null),
                        Row.of("lime", -1, null),
                        Row.of(null, 7, null),
                        Row.of("plum", null, 9),
                        Row.of(null, null, 4));
    }

    @Test
    void aSelfJoinMeansWhatItSaysOrIsRefused() {
        DataFrame large = sales.filter(col("n").gt(4));

        assertThat(sales.join(large, sales.col("n").lt(large.col("n")))
                        .select(sales.col("n"), large.col("n"))
                        .collectAsList())
                .containsExactlyInAnyOrder(Row.of(3, 5), Row.of(3, 7), Row.of(5, 7), Row.of(-1, 5), Row.of(-1, 7));
        assertThat(sales.as("a")
                        .join(sales.as("b"), col("a.n").equalTo(col("b.n").plus(2)))
                        .select("a.n")
                        .collectAsList())
                .containsExactlyInAnyOrder(Row.of(5), Row.of(7));
        Frames.assertFails(
                "AMBIGUOUS_COLUMN_REFERENCE",
                "`n`",
                () -> large.join(sales, sales.col("n").equalTo(sales.col("n").plus(2))));
        Frames.assertFails(
                "AMBIGUOUS_COLUMN_REFERENCE",
                "df.alias(\"a\")",
                () -> sales.join(sales, sales.col("n").lt(sales.col("n"))));
    }

    @Test
    void repartitionAndCoalesceSetThePartitions() {
        assertThat(session.range(100)
                        .repartition(5)
                        .rdd()
                        .glom()
                        .map(List::size)
                        .collect())
                .containsExactly(20, 20, 20, 20, 20);
        assertThat(session.range(0, 100, 1, 8).coalesce(3).rdd().getNumPartitions())
                .isEqualTo(3);
        assertThat(session.range(10, 0, -3).coalesce(1).collectAsList())
                .extracting(row -> row.get(0))
                .containsExactly(10L, 7L, 4L, 1L);
    }

    @Test
    void decimalsGoBeyond64BitsAndKeepSparksTypes() {
        DataFrame money = Frames.of(
                session,
                "d DECIMAL(20,2)",
                Row.of(new BigDecimal("92233720368547758.07")),
                Row.of(new BigDecimal("999999999999999999.99")),
                Row.of(new BigDecimal("-0.05")));
        DataFrame results = money.agg(sum("d"), avg("d"), max(col("d").multiply(3)), min(col("d").divide(8)));

        assertThat(results.schema().fieldTypes())
                .map(DataType::catalogString)
                .containsExactly("decimal(30,2)", "decimal(24,6)", "decimal(22,2)", "decimal(24,6)");
        assertThat(results.first().mkString(" "))
                .isEqualTo("1092233720368547758.01 364077906789515919.336667 2999999999999999999.97 -0.006250");
    }

    @Test
    void functionsGiveNullAndTakeAnyType() {
        Column pair = array(col("item"), lit("x"));

        assertThat(sales.select(
                                get(pair, col("n").minus(3)),
                                array_contains(pair, "fig"),
                                get(array(array(col("n"))), lit(0)),
                                col("tags").try_cast("int"))
                        .takeAsList(4))
                .containsExactly(
                        Row.of("fig", true, List.of(3), null), Row.of(null, false, Arrays.asList((Object) null), null),
                        Row.of(null, true, List.of(5), null), Row.of(null, null, List.of(7), null));
    }

    @Test
    void everyTypeSurvivesAShuffle() {
        Row values = Row.of(
                true,
                (byte) -1,
                (short) 300,
                1.5f,
                Double.NaN,
                new BigDecimal("-12345678901234567890.123"),
                "é🐍",
                new byte[] {0, -1},
                LocalDate.of(1969, 12, 31),
                Instant.parse("1960-01-01T00:00:00.000001Z"),
                LocalDateTime.of(2030, 1, 2, 3, 4),
                Duration.ofMillis(-5),
                Period.of(1, 2, 0),
                Arrays.asList(List.of(1), null, List.of()),
                Map.of("k", Row.of(1L, null)));
        Row nulls = Row.of(new Object[values.size()]);
        DataFrame frame = Frames.of(
                session,
                "a BOOLEAN, b TINYINT, c SMALLINT, d FLOAT, e DOUBLE, f DECIMAL(30,3), g STRING, h BINARY, i DATE, j TIMESTAMP,"
                        + " k TIMESTAMP_NTZ, l INTERVAL DAY TO SECOND, m INTERVAL YEAR TO MONTH, n ARRAY<ARRAY<INT>>, o MAP<STRING, STRUCT<x: BIGINT, y: STRING>>",
                values,
                nulls,
                values);

        assertThat(frame.repartition(2).collectAsList()).containsExactlyInAnyOrder(values, nulls, values);
        assertThat(frame.drop("o").distinct().count()).isEqualTo(2);
    }

    @Test
    void showHasSparksLayout() {
        assertThat(sales.withColumn("tags", lit("a long line\nof more than twenty"))
                        .showString(2, 20, false))
                .isEqualTo("""
                +----+----+--------------------+
                |item|   n|                tags|
                +----+----+--------------------+
                | fig|   3|a long line\\nof m...|
                |kiwi|NULL|a long line\\nof m...|
                +----+----+--------------------+
                only showing top 2 rows""");
        assertThat(sales.select(split(col("tags"), " ").as("parts")).schema().treeString())
                .isEqualTo("""
                root
                 |-- parts: array (nullable = true)
                 |    |-- element: string (containsNull = false)
                """);
    }

    @Test
    void eachActionIsOneJob() {
        DataFrame sorted = sales.groupBy("item").count().orderBy("item");
        List<Runnable> actions = List.of(
                sorted::count,
                sorted::collectAsList,
                sorted::first,
                () -> sorted.take(2),
                () -> sorted.showString(2, 0, false),
                () -> sorted.toLocalIterator().forEachRemaining(row -> {}));
        for (int i = 0; i < actions.size(); i++) {
            actions.get(i).run();
            assertThat(session.lastJob().orElseThrow().id()).isEqualTo(i + 1);
        }
    }

    @Test
    void theTopRowsAreTheStartOfTheWholeOrder() {
        DataFrame scattered = session.range(30_000).selectExpr("id", "xxhash64(id) % 5000 AS k");
        List<String> keys = List.of(
                "k", "int(k)", "k / 7", "concat('prefix', k)", "k * 0.5", "k > 0", "nullif(k % 900, 3)", "array(k)");

        for (String key : keys) {
            for (Column first :
                    List.of(Functions.expr(key).asc(), Functions.expr(key).desc())) {
                DataFrame sorted = scattered.orderBy(first, col("id").desc());
                assertThat(sorted.limit(50).collectAsList())
                        .as(key)
                        .isEqualTo(sorted.collectAsList().subList(0, 50));
            }
        }
    }
}
