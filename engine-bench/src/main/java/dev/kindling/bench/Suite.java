package dev.kindling.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Some tables, and SQL queries over them that every engine runs. */
interface Suite {
    static Suite named(String name, double scale) throws IOException {
        return switch (name) {
            case "tpch" -> new TpcH(scale);
            case "tpcds" -> new TpcDs(scale);
            case "groupby", "top", "messy" -> new ScriptedSuite(name, scale);
            default -> throw new IllegalArgumentException("The suites are tpch, tpcds, groupby, top and messy.");
        };
    }

    /** The name of the folder that holds its tables. */
    String folder();

    List<String> tables();

    /** Writes one table as a Parquet file, with DuckDB's writer and default options. */
    void generate(String table, Path file) throws IOException, SQLException;

    /** By name, in the order of the report. */
    Map<String, String> queries() throws IOException;

    /** The same query in DuckDB's dialect. */
    default String forDuckDb(String sql) {
        return sql.replace('`', '"');
    }

    default Path fileOf(String table, Path data) {
        return data.resolve(folder()).resolve(table + ".parquet");
    }

    /** Writes the tables that are not there yet. */
    default void generateAll(Path data) throws IOException, SQLException {
        Path partial = Files.createDirectories(data.resolve(folder())).resolve("partial");
        for (String table : tables()) {
            if (!Files.exists(fileOf(table, data))) {
                generate(table, partial);
                Files.move(partial, fileOf(table, data));
            }
        }
    }
}
