package dev.kindling.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A suite that a resource describes. A line {@code -- table NAME [OPTIONS]} heads a DuckDB query that makes a table,
 * {@code -- query NAME} heads a query, and {@code -- duckdb} heads the query before it in DuckDB's dialect.
 */
final class ScriptedSuite implements Suite {
    private static final long ROWS_AT_SCALE_ONE = 10_000_000;

    private record Table(String sql, String options) {}

    private final String folder;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final Map<String, String> queries = new LinkedHashMap<>();
    private final Map<String, String> translations = new HashMap<>();

    ScriptedSuite(String name, double scale) throws IOException {
        folder = name + "-" + scale;
        String script = Resources.toString(Resources.getResource(ScriptedSuite.class, name + ".sql"), UTF_8);
        String previous = "";
        for (String section : Splitter.onPattern("(?m)^-- ").omitEmptyStrings().split(script)) {
            List<String> head = Splitter.on(' ')
                    .limit(3)
                    .splitToList(section.lines().findFirst().orElseThrow());
            String sql = section.substring(section.indexOf('\n') + 1).strip();
            switch (head.get(0)) {
                case "table" ->
                    tables.put(
                            head.get(1),
                            new Table(
                                    sql.replace("ROWS", String.valueOf(Math.round(scale * ROWS_AT_SCALE_ONE))),
                                    head.size() > 2 ? ", " + head.get(2) : ""));
                case "query" -> queries.put(head.get(1), sql);
                default -> translations.put(previous, sql);
            }
            previous = sql;
        }
    }

    @Override
    public String folder() {
        return folder;
    }

    @Override
    public List<String> tables() {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Map<String, String> queries() {
        return queries;
    }

    @Override
    public String forDuckDb(String sql) {
        return translations.getOrDefault(sql, sql);
    }

    @Override
    public void generate(String name, Path file) throws SQLException {
        Table table = requireNonNull(tables.get(name));
        DuckFiles.copy(table.sql(), file, "FORMAT parquet" + table.options());
    }
}
