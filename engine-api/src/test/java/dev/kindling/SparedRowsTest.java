package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Queries that Spark answers only because its optimizer keeps a bad value from the call that would fail on it. */
class SparedRowsTest {
    @AutoClose
    final Session session =
            Session.builder().config("spark.sql.planChangeValidation", true).create();

    @BeforeEach
    void createView() {
        rows(
                "CREATE TEMPORARY VIEW codes AS SELECT id, id % 3 AS kind, if(id % 3 = 0, 'n/a', '7') AS code FROM range(6)");
    }

    private List<Row> rows(String sql) {
        return session.sql(sql).collectAsList();
    }

    @Test
    void aFilterOnAComputedKeyReachesTheOtherSideOfAJoin() {
        assertThat(rows("""
                WITH totals AS (SELECT kind, sum(int(code)) AS total FROM codes GROUP BY kind)
                SELECT b.total FROM totals a LEFT JOIN totals b USING (kind) WHERE a.kind > 1
                """)).containsExactly(Row.of(14L));
        assertThat(rows("SELECT (SELECT max(6 div id) FROM range(3) WHERE id = kind) FROM codes WHERE kind = 2"))
                .containsExactly(Row.of(3L), Row.of(3L));
    }

    @Test
    void aFilterOnWhatAKeyIsMadeOfSaysNothingOfTheKey() {
        assertThat(rows("SELECT r.id FROM (SELECT kind FROM codes WHERE id > 4) JOIN range(3) r ON kind = r.id"))
                .containsExactly(Row.of(2L));
    }

    @Test
    void aPlainConditionGuardsASubqueryThatIsWrittenBeforeIt() {
        assertThat(
                        rows(
                                "SELECT id FROM codes WHERE (SELECT count(*) FROM range(9) r WHERE r.id = int(code)) > 0 AND kind = 1"))
                .containsExactlyInAnyOrder(Row.of(1L), Row.of(4L));
    }

    @Test
    void aFieldThatIsNotReadIsNotComputed() {
        assertThat(
                        rows(
                                "SELECT max(s.b), max(struct(int(code), kind).kind) FROM (SELECT *, named_struct('a', int(code), 'b', id) AS s FROM codes)"))
                .containsExactly(Row.of(5L, 2L));
    }

    @Test
    void aRandomFieldIsDrawnOnce() {
        assertThat(rows("SELECT count_if(struct(s.r) = s) FROM (SELECT named_struct('r', rand()) AS s FROM codes)"))
                .containsExactly(Row.of(6L));
    }
}
