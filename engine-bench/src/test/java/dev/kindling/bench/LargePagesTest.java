package dev.kindling.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Strings;
import dev.kindling.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB writes a row group's strings as one page, here of 5 MB. */
class LargePagesTest {
    private static final int ROWS = 300_000;

    @TempDir
    Path folder;

    private List<String> readUnder(String limit) throws SQLException {
        Path file = folder.resolve("large.parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute(
                    "COPY (SELECT lpad(range::VARCHAR, 40, '-') s FROM range(" + ROWS + ")) TO '" + file + "'");
        }
        try (Session session = Session.builder()
                .config("kindling.memory.limit", limit)
                .config("kindling.threads", 1)
                .create()) {
            return session.read().parquet(file).sort("s").collectAsList(String.class);
        }
    }

    @Test
    void pagesOfWhichOnlyOneFitsShareOneBuffer() throws SQLException {
        assertThat(readUnder("11m"))
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(id -> Strings.padStart(Integer.toString(id), 40, '-'))
                        .toList());
    }

    @Test
    void aPageThatCannotFitIsRefused() {
        assertThatThrownBy(() -> readUnder("2m"))
                .hasMessageContainingAll("[UNABLE_TO_ACQUIRE_MEMORY]", "large.parquet");
    }
}
