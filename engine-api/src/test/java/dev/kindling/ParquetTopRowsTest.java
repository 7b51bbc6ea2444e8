package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.metrics.OperatorReport;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ORDER BY ... LIMIT} over a table that is large enough to be read twice, in files of one row group each. */
class ParquetTopRowsTest {
    private static final int FILES = 12;

    @AutoClose
    static final Session session =
            Session.builder().config("kindling.threads", 1).create();

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeTable() {
        DataFrame rows = session.range(0, 120_000, 1, FILES)
                .selectExpr(
                        "id",
                        "if(id IN (55555, 119000), NULL, id DIV 7) AS rising",
                        "CASE id WHEN 70001 THEN double('NaN') WHEN 90001 THEN NULL WHEN 110001 THEN -0.0D WHEN 5 THEN 0.0D"
                                + " ELSE double(1 + abs(hash(id) % 5000)) END AS scattered",
                        "if(id < 30000, NULL, lpad(string(id DIV 3), 40, 'x')) AS text",
                        "repeat(md5(string(id)), 12) AS wide",
                        "int(id DIV 40000) AS part");
        rows.write().partitionBy("part").parquet(folder.resolve("t"));
        session.read().parquet(folder.resolve("t")).createOrReplaceTempView("t");
        rows.cache().createOrReplaceTempView("held");
    }

    private static long groupsRead(String query) {
        assertThat(session.sql(query).collectAsList()).isNotEmpty();
        List<OperatorReport> operators = session.lastJob().orElseThrow().operators();
        return operators.stream()
                .mapToLong(operator -> operator.counts().getOrDefault("row groups read", 0L))
                .sum();
    }

    @Test
    void theFirstRowsAreThoseOfAWholeSort() {
        for (String key : List.of("rising", "scattered", "text", "part")) {
            for (String way : List.of("ASC", "DESC", "ASC NULLS LAST", "DESC NULLS FIRST")) {
                for (String tie : List.of("id", "id DESC")) {
                    String sorted = " WHERE id % 11 <> 3 ORDER BY " + key + " " + way + ", " + tie;
                    List<Row> all = session.sql("SELECT id FROM held" + sorted).collectAsList();
                    for (String columns : List.of("id", "*")) {
                        assertThat(session.sql("SELECT " + columns + " FROM t" + sorted + " LIMIT 20 OFFSET 1")
                                        .collectAsList())
                                .as(columns + sorted)
                                .map(row -> Row.of(row.get(0)))
                                .isEqualTo(all.subList(1, 21));
                    }
                }
            }
        }
    }

    @Test
    void rowGroupsPastTheCutoffAreSkippedUnlessTheirNullsComeFirst() {
        assertThat(groupsRead("SELECT id AS n FROM t WHERE wide LIKE '%a%' ORDER BY n LIMIT 5"))
                .isOne();
        assertThat(groupsRead("SELECT t.id FROM t LEFT JOIN range(3) r ON part = r.id ORDER BY t.id LIMIT 5"))
                .isOne();
        assertThat(groupsRead("SELECT rising FROM t ORDER BY rising LIMIT 5")).isEqualTo(3);
        assertThat(groupsRead("SELECT id FROM t WHERE rand(1) < 0.5 ORDER BY id LIMIT 5"))
                .isEqualTo(FILES);
    }

    @Test
    void wideRowsAreReadOnlyWhereTheFirstKeysAre() {
        String latest = "SELECT * FROM t ORDER BY id DESC LIMIT 5";
        assertThat(session.sql(latest).explainString(false)).contains("LeftSemi", "RuntimeFilters");
        assertThat(groupsRead(latest)).isEqualTo(FILES + 1);
    }

    @Test
    void oneReadStaysWhereTwoWouldDifferOrSaveNothing() {
        for (String query : List.of(
                "SELECT * FROM t WHERE rand() < 0.5 ORDER BY id DESC LIMIT 5",
                "SELECT id, wide FROM t ORDER BY wide LIMIT 5",
                "SELECT * FROM t ORDER BY id % 100 LIMIT 5",
                "SELECT * FROM t ORDER BY id LIMIT 5000",
                "SELECT * FROM held ORDER BY id LIMIT 5")) {
            assertThat(session.sql(query).explainString(false)).as(query).doesNotContain("Join");
        }
    }
}
