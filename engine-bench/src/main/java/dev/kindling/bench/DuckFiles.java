package dev.kindling.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Has DuckDB write the benchmarks' input files, so that none suits Kindling's readers more than any other file would. */
final class DuckFiles {
    private DuckFiles() {}

    static void copy(String query, Path file, String options) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            copy(duck, query, file, options);
        }
    }

    static void copy(Connection duck, String query, Path file, String options) throws SQLException {
        try (Statement statement = duck.createStatement()) {
            statement.execute("COPY (%s) TO %s (%s)".formatted(query, SqlEngine.quote(file), options));
        }
    }
}
