package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SqlStatementsTest {
    @AutoClose
    private final Session session = Session.create();

    private List<Row> rows(String query) {
        return session.sql(query).collectAsList();
    }

    @Test
    void aParameterIsNeverReadAsSql() {
        String text = "'; DROP VIEW t; --";
        assertThat(session.sql("SELECT :text, :n + 1", Map.of("text", text, "n", 1))
                        .first())
                .isEqualTo(Row.of(text, 2));
        assertThat(session.sql("SELECT ?, '?', ?", new Object[] {null, 2L}).first())
                .isEqualTo(Row.of(null, "?", 2L));
    }

    @Test
    void aParameterIsNoPosition() {
        assertThat(session.sql("SELECT id FROM range(2) ORDER BY ?, id DESC LIMIT ?", new Object[] {7, 1})
                        .collectAsList())
                .containsExactly(Row.of(1L));
    }

    @Test
    void viewsAreListedDescribedAndDropped() {
        session.sql("CREATE TEMP VIEW Sales (n, label) AS VALUES (1, 'a')");
        session.sql("CREATE TEMP VIEW other AS SELECT 1");
        assertThat(rows("SHOW VIEWS LIKE 's*|x'")).containsExactly(Row.of("", "Sales", true));
        assertThat(rows("DESCRIBE sales")).containsExactly(Row.of("n", "int", null), Row.of("label", "string", null));
        assertThatThrownBy(() -> session.sql("CREATE TEMP VIEW SALES AS SELECT 1"))
                .hasMessageContaining("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS");
        session.sql("DROP VIEW sales");
        assertThat(session.catalog().tableExists("sales")).isFalse();
        assertThatThrownBy(() -> session.sql("SELECT * FROM othr")).hasMessageContaining("Did you mean `other`?");
    }

    @Test
    void aCachedViewIsReadFromTheCache() {
        session.sql("CACHE TABLE numbers AS SELECT id * 2 AS n FROM range(3)");
        assertThat(session.sql("SELECT n + 1 FROM numbers").explainString(true)).contains("InMemoryRelation");
        session.sql("UNCACHE TABLE numbers");
        assertThat(session.catalog().isCached("numbers")).isFalse();
    }

    @Test
    void settingsAreSetShownAndReset() {
        session.sql("SET spark.sql.shuffle.partitions = 7;");
        assertThat(rows("SET spark.sql.shuffle.partitions"))
                .containsExactly(Row.of("spark.sql.shuffle.partitions", "7"));
        session.sql("RESET spark.sql.shuffle.partitions");
        assertThat(session.conf().get("spark.sql.shuffle.partitions")).isEqualTo("200");
    }

    @Test
    void explainShowsTheSubquery() {
        assertThat(rows("EXPLAIN EXTENDED SELECT (SELECT max(id) FROM range(77))")
                        .get(0)
                        .getString(0))
                .containsSubsequence("Analyzed", "Range (0, 77", "Optimized");
    }

    @Test
    void aBroadcastHintOverrulesTheThreshold() {
        session.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        String join = " * FROM range(0, 9, 1, 2) a JOIN range(0, 9, 1, 2) b ON a.id = b.id";
        assertThat(session.sql("SELECT" + join).explainString(false)).doesNotContain("Broadcast");
        assertThat(session.sql("SELECT /*+ BROADCAST(b) */" + join).explainString(false))
                .contains("Broadcast");
        assertThat(rows("SELECT /*+ BROADCAST(b), UNKNOWN */" + join)).hasSize(9);
    }

    @Test
    @Timeout(30)
    void longChainsRunOrAreRefused() {
        String steps = IntStream.rangeClosed(1, 200)
                .mapToObj(i -> ", t" + i + " AS (SELECT n + 1 AS n FROM t" + (i - 1) + ")")
                .collect(Collectors.joining());
        assertThat(rows("WITH t0 AS (SELECT 0 AS n)" + steps + " SELECT n FROM t200"))
                .containsExactly(Row.of(200));
        assertThat(rows("SELECT 0" + " + 1".repeat(2_000))).containsExactly(Row.of(2_000));
        assertThatThrownBy(() -> session.sql("SELECT 0" + " + 1".repeat(50_000)))
                .hasMessageContaining("NESTING_TOO_DEEP");
    }

    @Test
    @Timeout(30)
    void aQueryThatDoublesAtEachStepIsRefused() {
        String steps = IntStream.rangeClosed(1, 60)
                .mapToObj(i -> ", t%d AS (TABLE t%d UNION ALL TABLE t%<d)".formatted(i, i - 1))
                .collect(Collectors.joining());
        assertThatThrownBy(() -> session.sql("WITH t0 AS (SELECT 0)" + steps + " TABLE t60"))
                .hasMessageContaining("QUERY_TOO_LARGE");
        String cases = "CASE ".repeat(60) + "1" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(60);
        assertThatThrownBy(() -> session.sql("SELECT " + cases)).hasMessageContaining("QUERY_TOO_LARGE");
    }

    @Test
    void columnsAreNamedAsInSpark() {
        assertThat(session.sql(
                                "SELECT t.a, nvl(t.a, 0), if(a > 1, 1, 2), sqrt(a), a div 2, a BETWEEN 1 AND 2, DATE '2024-01-31' FROM VALUES (1) t(a)")
                        .columns())
                .containsExactly(
                        "a",
                        "nvl(a, 0)",
                        "(IF((a > 1), 1, 2))",
                        "SQRT(a)",
                        "(a div 2)",
                        "between(a, 1, 2)",
                        "DATE '2024-01-31'");
    }

    @Test
    void aViewOfAFrameOutlivesWhatItRead() {
        session.sql("CREATE TEMP VIEW t AS SELECT 1 AS n");
        session.sql("SELECT n + 1 AS n FROM t").createOrReplaceTempView("t");
        assertThat(rows("TABLE t")).containsExactly(Row.of(2));
    }

    @Test
    void viewsStackOnlySoHigh() {
        session.sql("CREATE TEMP VIEW v0 AS SELECT 0 AS n");
        for (int i = 1; i <= 100; i++) {
            session.sql("CREATE TEMP VIEW v" + i + " AS SELECT n + 1 AS n FROM v" + (i - 1));
        }
        session.sql("CREATE OR REPLACE TEMP VIEW v0 AS SELECT 5 AS n");
        assertThat(rows("TABLE v100")).containsExactly(Row.of(105));
        assertThatThrownBy(() -> session.sql("CREATE TEMP VIEW v101 AS TABLE v100"))
                .hasMessageContaining("VIEW_EXCEED_MAX_NESTED_DEPTH");
    }

    @Test
    void filesAreReadByPathOrThroughAView(@TempDir Path folder) {
        session.range(3).write().parquet(folder.resolve("t"));
        assertThat(session.sql("SELECT sum(id) FROM parquet.`" + folder.resolve("t") + "`")
                        .first())
                .isEqualTo(Row.of(3L));
        session.sql("CREATE TEMPORARY VIEW v (id BIGINT, absent STRING) USING parquet OPTIONS (path '"
                + folder.resolve("t") + "', recursiveFileLookup = true)");
        assertThat(session.sql("SELECT * FROM v WHERE id = 2").collectAsList()).containsExactly(Row.of(2L, null));
        Frames.assertFails("TABLE_OR_VIEW_NOT_FOUND", "sales.orders", () -> session.sql("SELECT * FROM sales.orders"));
    }
}
