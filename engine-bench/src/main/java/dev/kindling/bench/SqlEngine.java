package dev.kindling.bench;

import com.google.common.collect.Lists;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import dev.kindling.spark.SparkBackend;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** An engine as a suite sees it. */
interface SqlEngine extends AutoCloseable {
    /** Gives a Parquet file a name. A cached table is read into the engine's own memory now. */
    void register(String table, Path file, boolean cached) throws SQLException;

    List<List<@Nullable Object>> run(String sql) throws SQLException;

    @Override
    void close() throws SQLException;

    /** DuckDB's memory is outside the heap, so it is given a limit of the heap's size. */
    static SqlEngine start(Engine engine, Suite suite) throws SQLException {
        return switch (engine) {
            case KINDLING -> new Kindling(Engine.newSession());
            case KINDLING_ON_SPARK ->
                new Kindling(Session.builder()
                        .backend(SparkBackend.of(LocalSpark.builder().getOrCreate()))
                        .create());
            case SPARK -> new Spark(LocalSpark.builder().getOrCreate());
            case DUCKDB -> {
                DuckDb duck = new DuckDb(DriverManager.getConnection("jdbc:duckdb:"), suite);
                duck.execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
                duck.execute("SET memory_limit = '" + Runtime.getRuntime().maxMemory() + " bytes'");
                duck.execute("SET temp_directory = "
                        + quote(Path.of(System.getProperty("java.io.tmpdir"), "kindling-bench", "duckdb")));
                yield duck;
            }
        };
    }

    static String quote(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    private static List<@Nullable Object> values(int count, IntFunction<@Nullable Object> value) {
        return IntStream.range(0, count).mapToObj(value).toList();
    }

    /** Kindling, with its default settings. */
    record Kindling(Session session) implements SqlEngine {
        @Override
        public void register(String table, Path file, boolean cached) {
            DataFrame frame = session.read().parquet(file);
            frame.createOrReplaceTempView(table);
            if (cached) {
                frame.cache().count();
            }
        }

        @Override
        public List<List<@Nullable Object>> run(String sql) {
            return Lists.transform(session.sql(sql).collectAsList(), row -> values(row.size(), row::get));
        }

        @Override
        public void close() {
            session.close();
        }
    }

    /** Spark in local mode. */
    record Spark(SparkSession spark) implements SqlEngine {
        @Override
        public void register(String table, Path file, boolean cached) {
            spark.read().parquet(file.toString()).createOrReplaceTempView(table);
            if (cached) {
                spark.sql("CACHE TABLE " + table);
            }
        }

        @Override
        public List<List<@Nullable Object>> run(String sql) {
            return Lists.transform(spark.sql(sql).collectAsList(), row -> values(row.size(), row::get));
        }

        @Override
        public void close() {
            spark.stop();
        }
    }

    /** DuckDB through JDBC. */
    record DuckDb(Connection connection, Suite suite) implements SqlEngine {
        void execute(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }

        @Override
        public void register(String table, Path file, boolean cached) throws SQLException {
            execute("CREATE " + (cached ? "TABLE " : "VIEW ") + table + " AS FROM read_parquet(" + quote(file) + ")");
        }

        @Override
        public List<List<@Nullable Object>> run(String sql) throws SQLException {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery(suite.forDuckDb(sql))) {
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<@Nullable Object> row = new ArrayList<>(width);
                    for (int column = 1; column <= width; column++) {
                        row.add(result.getObject(column));
                    }
                    rows.add(row);
                }
            }
            return rows;
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }
}
