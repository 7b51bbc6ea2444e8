package dev.kindling.testing;

import static dev.kindling.testing.DataFrameAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.DataFrame;
import dev.kindling.Row;
import dev.kindling.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DataFrameAssertTest {
    record Total(long count, String category) {}

    @AutoClose
    final Session session =
            Session.builder().config("spark.sql.session.timeZone", "Asia/Tokyo").create();

    final DataFrame totals =
            session.sql("SELECT * FROM VALUES ('books', 2L), ('toys', 1L), (NULL, 5L) t(category, count)");

    private static String failureOf(Runnable assertion) {
        return Assertions.assertThrows(AssertionError.class, assertion::run).getMessage();
    }

    @Test
    void framesRowsRecordsAndTablesAreComparedInAnyRowOrder() {
        assertThat(totals)
                .isEqualTo(totals.orderBy("count"))
                .isNotEqualTo(totals.limit(2))
                .hasRowCount(3)
                .hasRows(Row.of("toys", 1), Row.of(null, 5), Row.of("books", 2L))
                .hasRecords(new Total(1, "toys"), new Total(2, "books"), new Total(5, null))
                .isEqualToTable("""
                | category | count |
                |----------|------:|
                | NULL     |     5 |
                | toys     |     1 |
                | books    |     2 |
                """);
        assertThat(totals.filter("count > 9")).isEmpty().isEqualToTable("category | count");
        assertThat(failureOf(() -> assertThat(totals).isNotEqualTo(totals.orderBy("count"))))
                .contains("to differ");
    }

    @Test
    void aFailureHasOnlyWhatDiffers() {
        assertThat(failureOf(() -> assertThat(totals)
                        .hasRows(Row.of("books", 3), Row.of("toys", 1), Row.of("100%s", 7), Row.of("toys", 1))))
                .isEqualTo("""
            Expected 4 rows and found 3, with 1 in common.
            Changed:    category="books"
              count: expected 3 but was 2
            Missing:    category="100%s", count=7
            Missing:    category="toys", count=1
            Unexpected: category=NULL, count=5""");
    }

    @Test
    void aLargeFailureIsShort() {
        DataFrame many = session.range(50_000).selectExpr("id / 7 AS x");
        assertThat(failureOf(() -> assertThat(many).withTolerance(0.01).isEqualTo(many.selectExpr("x + 0.05 AS x"))))
                .hasLineCount(42);
        assertThat(many)
                .withTolerance(0.01)
                .isEqualTo(many.selectExpr("x + 0.005 AS x").orderBy(dev.kindling.Functions.desc("x")));
    }

    @Test
    void orderAndNullabilityAreOptions() {
        assertThat(failureOf(() -> assertThat(totals).inOrder().isEqualTo(totals.orderBy("count"))))
                .contains("another order from row 1");
        DataFrame swapped = totals.select("count", "category");
        assertThat(failureOf(() -> assertThat(totals).isEqualTo(swapped))).contains("ignoringColumnOrder()");
        assertThat(totals)
                .ignoringColumnOrder()
                .inOrder()
                .isEqualTo(swapped)
                .isEqualToTable(swapped.showString(9, 0, false));
        assertThat(totals)
                .hasSchema("category STRING, count BIGINT")
                .checkingNullability()
                .hasSchema("category STRING, count BIGINT NOT NULL");
        assertThat(failureOf(() -> assertThat(totals).checkingNullability().hasSchema("category STRING, count BIGINT")))
                .contains("`count`", "nullable = false")
                .doesNotContain("category");
        assertThat(failureOf(() -> assertThat(totals).isEqualTo(totals.selectExpr("category", "int(count) AS count"))))
                .isEqualTo("Column `count`: expected int but was bigint");
    }

    @Test
    void aToleranceReachesNestedValuesAndNotInfinity() {
        DataFrame sums =
                session.sql("SELECT 0.1D + 0.2D AS a, array(named_struct('x', 1000.5F)) AS b, double('NaN') AS c");
        assertThat(failureOf(() -> assertThat(sums).isEqualToTable("a|b|c\n0.3|[{1000.5}]|NaN")))
                .contains("expected 0.3 but was 0.30000000000000004");
        assertThat(sums).withRelativeTolerance(1e-3).isEqualToTable("a|b|c\n0.3|[{1000}]|NaN");
        assertThat(failureOf(() -> assertThat(session.sql("SELECT 1D"))
                        .withRelativeTolerance(1)
                        .hasRows(Row.of(Double.POSITIVE_INFINITY))))
                .contains("Infinity");
    }

    @Test
    void rowsWithinAToleranceArePairedWheneverTheyCanBe() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Row> expected = new ArrayList<>();
            List<Row> actual = new ArrayList<>();
            for (int row = 0; row < 30; row++) {
                double x = random.nextDouble(5);
                double y = random.nextDouble(5);
                expected.add(Row.of(x, y));
                actual.add(Row.of(x + random.nextDouble(-1, 1), y + random.nextDouble(-1, 1)));
            }
            actual.add(Row.of(2.0, 2.0));
            RowMatching matching = new RowMatching(expected, actual, new Tolerance(1, 0));
            assertThat(matching.missing()).isEmpty();
            assertThat(matching.unexpected()).hasSize(1);
        }
    }

    @Test
    void anAssertionThatWouldCheckLessThanItSaysIsRefused() {
        DataFrame one = session.sql("SELECT '---' AS dashes");
        assertThat(one).isEqualToTable(one.showString(9, 0, false));
        assertThatThrownBy(
                        () -> assertThat(one).hasRows(Row.of("---")).inOrder().isNotNull())
                .hasMessageContaining("Put options before");
        assertThatThrownBy(() -> assertThat(one).isEqualTo(List.of(Row.of("---"))))
                .hasMessageContaining("Use hasRows");
    }

    @Test
    void whatShowPrintsIsATable() {
        DataFrame all = session.sql("""
            SELECT true AS a, 1.50 AS b, 0.1F AS c, DATE'2024-02-29' AS d, TIMESTAMP'2024-01-01 10:00:00.5' AS e, TIMESTAMP_NTZ'2024-01-01 10:00:00' AS f,
              X'00FF' AS g, array(1, NULL) AS h, map('k', array('v', 'w')) AS i, struct(1, 'x') AS j, INTERVAL '1 02:00:00' DAY TO SECOND AS k,
              INTERVAL '1-2' YEAR TO MONTH AS l, '' AS m, NULL AS n, '5" disk' AS o, '7" disk' AS p, array() AS q""");
        assertThat(all).isEqualToTable(all.showString(9, 0, false)).isEqualTo(all);
    }

    @Test
    void aTableHidesNoDifference() {
        DataFrame odd = session.sql("SELECT 'NULL' AS a, ' x|y\\n' AS b, 1.23 AS c, array('p, q') AS d");
        assertThat(odd).isEqualToTable("a | b | c | d\n\"NULL\" | \" x|y\\n\" | 1.230 | [\"p, q\"]");
        assertThat(failureOf(() -> assertThat(odd.select("a")).isEqualToTable("a\nNULL")))
                .contains("a=NULL", "a=\"NULL\"");
        assertThat(failureOf(() -> assertThat(odd.select("c")).isEqualToTable("c\n1.234")))
                .contains("c=1.234");
        assertThat(failureOf(() -> assertThat(odd.select("d")).isEqualToTable("d\n[p, q]")))
                .contains("Missing");
        assertThat(failureOf(() -> assertThat(odd.select("c")).isEqualToTable("c\nx")))
                .contains("Row 1", "'x' for `c`");
        assertThatThrownBy(() -> assertThat(odd).isEqualToTable("a|b\n1"))
                .hasMessageContaining("1 cell where the header has 2");
    }

    @Test
    void testsWithTheirOwnSessionsRunInParallel() {
        IntStream.range(1, 33).parallel().forEach(size -> {
            try (Session own = Session.builder()
                    .config("spark.sql.shuffle.partitions", size)
                    .create()) {
                own.range(size).createTempView("t");
                assertThat(own.sql("SELECT id % 1 AS k, count(*) AS n FROM t GROUP BY 1"))
                        .hasRows(Row.of(0, size))
                        .plan()
                        .hasShuffles(1);
            }
        });
    }
}
