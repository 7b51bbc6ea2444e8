package dev.kindling;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.input_file_name;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFileNameTest {
    @AutoClose
    final Session session = Session.create();

    @TempDir
    Path folder;

    private DataFrame table;
    private String first;
    private String second;

    @BeforeEach
    void writeFiles() throws IOException {
        first = write("day=1/a b.csv", "1\n2\n");
        second = write("day=2/2024-03-01.csv", "3\n");
        table = session.read().schema("n INT").csv(folder);
        table.createTempView("t");
    }

    private String write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toUri().toString();
    }

    private List<Row> rows(String query) {
        return session.sql(query).collectAsList();
    }

    @Test
    void aRowKeepsItsFileThroughOtherSteps() {
        DataFrame named = table.filter("n > 1")
                .repartition(3)
                .join(session.range(9).toDF("n"), "n")
                .withColumn("file", input_file_name())
                .withColumn("again", input_file_name());
        assertThat(named.collectAsList())
                .containsExactlyInAnyOrder(Row.of(2, 1, first, first), Row.of(3, 2, second, second));
        assertThat(table.groupBy(input_file_name()).count().collectAsList())
                .containsExactlyInAnyOrder(Row.of(first, 2L), Row.of(second, 1L));
        assertThat(table.filter(input_file_name().equalTo(second)).collectAsList())
                .containsExactly(Row.of(3, 2));
    }

    @Test
    void sqlReadsItInUnionsAndSubqueries() {
        assertThat(
                        rows(
                                "SELECT n, input_file_name() FROM (SELECT n FROM t WHERE day = 2 UNION ALL SELECT 9 UNION ALL SELECT -n FROM t WHERE n = 1)"))
                .containsExactlyInAnyOrder(Row.of(3, second), Row.of(9, ""), Row.of(-1, first));
        assertThat(rows("SELECT input_file_name() FROM t WHERE n IN (SELECT max(n) FROM t)"))
                .containsExactly(Row.of(second));
        assertThat(rows("SELECT input_file_name() FROM t WHERE n = (SELECT max(n) FROM t)"))
                .containsExactly(Row.of(second));
        assertThat(rows("SELECT (SELECT max(input_file_name()) FROM t)")).containsExactly(Row.of(second));
        assertThat(rows("SELECT month(date(regexp_extract(input_file_name(), '([0-9-]+).csv'))) FROM t WHERE n = 3"))
                .containsExactly(Row.of(3));
    }

    @Test
    void itPassesGeneratorsAndCachesAndHidesNoStoredColumn() {
        assertThat(rows("SELECT explode(array(n, -n)), input_file_name() FROM t WHERE n = 3"))
                .containsExactly(Row.of(3, second), Row.of(-3, second));
        assertThat(rows("SELECT id FROM range(9) SEMI JOIN t ON n = id AND input_file_name() LIKE '%2024%'"))
                .containsExactly(Row.of(3L));
        DataFrame named = table.filter("n = 3").select(input_file_name());
        table.cache().count();
        Path saved = folder.resolve("_names.parquet");
        named.write().option("singleFile", true).parquet(saved);
        assertThat(session.read()
                        .parquet(saved)
                        .withColumn("now", input_file_name())
                        .collectAsList())
                .containsExactly(Row.of(second, saved.toUri().toString()));
    }

    @Test
    void aFileThatCannotBeToldIsRefused() {
        for (DataFrame rows : List.of(
                table.join(table, "n"),
                table.groupBy("n").count(),
                table.withColumn("r", Functions.rand()).cache())) {
            Frames.assertFails(
                    "UNSUPPORTED_FEATURE", "before that step", rows.select(col("n"), input_file_name())::collectAsList);
        }
    }
}
