package dev.kindling.bench;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kindling.DataFrame;
import dev.kindling.DataFrameReader;
import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;

/**
 * Reads or writes 10 million rows of 9 columns. A read ends in a digest of every column. A write copies the Parquet file,
 * and DuckDB takes the digest of what it wrote, untimed.
 */
record FileWork(String format, Kind kind) implements Workload {
    private static final String SCHEMA =
            "id1 STRING, id2 STRING, id3 STRING, id4 INT, id5 INT, id6 INT, v1 INT, v2 INT, v3 DOUBLE";
    private static final String DIGEST =
            "SELECT count(*), max(id1), max(id2), max(id3), sum(id4), sum(id5), sum(id6), sum(v1), sum(v2), CAST(floor(sum(v3) / 1000) AS BIGINT) FROM ";

    /** What is done. */
    enum Kind {
        READ,
        INFER,
        WRITE,
        SORT
    }

    static Map<String, Workload> all() {
        return ImmutableMap.of(
                "csv-read",
                new FileWork("csv", Kind.READ),
                "csv-infer",
                new FileWork("csv", Kind.INFER),
                "json-read",
                new FileWork("json", Kind.INFER),
                "parquet-read",
                new FileWork("parquet", Kind.INFER),
                "csv-write",
                new FileWork("csv", Kind.WRITE),
                "parquet-write",
                new FileWork("parquet", Kind.WRITE),
                "sorted-write",
                new FileWork("parquet", Kind.SORT));
    }

    private boolean writes() {
        return kind == Kind.WRITE || kind == Kind.SORT;
    }

    private static Path file(Path data, String format) {
        return data.resolve("groupby-1.0").resolve("x." + format);
    }

    private Path input(Path data) {
        return file(data, writes() ? "parquet" : format);
    }

    private static Path output(Path data) {
        return data.resolve("written");
    }

    private Map<String, String> options() {
        return !format.equals("csv")
                ? Map.of()
                : kind == Kind.INFER ? Map.of("header", "true", "inferSchema", "true") : Map.of("header", "true");
    }

    @Override
    public void generate(Path data) throws IOException, SQLException {
        Suite.named("groupby", 1).generateAll(data);
        if (!Files.exists(input(data))) {
            DuckFiles.copy("FROM " + SqlEngine.quote(file(data, "parquet")), input(data), "FORMAT " + format);
        }
        deleteOutput(data);
    }

    private static void deleteOutput(Path data) throws IOException {
        if (Files.exists(output(data))) {
            MoreFiles.deleteRecursively(output(data), RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    @Override
    public String check(String answer, Path data) throws IOException, SQLException {
        if (!writes()) {
            return answer;
        }
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            return Workload.oneRow(duck, DIGEST + SqlEngine.quote(output(data).resolve("*." + format)));
        } finally {
            deleteOutput(data);
        }
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return () -> {
            if (writes()) {
                DataFrame rows = session.read().parquet(input(data));
                (kind == Kind.SORT ? rows.orderBy("id3", "v3") : rows)
                        .write()
                        .format(format)
                        .options(options())
                        .save(output(data));
                return "";
            }
            DataFrameReader reader = session.read().format(format).options(options());
            (kind == Kind.READ ? reader.schema(SCHEMA) : reader)
                    .load(input(data))
                    .createOrReplaceTempView("t");
            return session.sql(DIGEST + "t").first().mkString(",");
        };
    }

    /** DuckDB writes a file for each thread where it may, as the others do. */
    @Override
    public Callable<String> onDuckDb(Connection connection, Path data) {
        String source = SqlEngine.quote(input(data));
        return () -> {
            if (kind == Kind.SORT) {
                DuckFiles.copy(
                        connection,
                        "FROM " + source + " ORDER BY id3, v3",
                        Files.createDirectories(output(data)).resolve("all.parquet"),
                        "FORMAT parquet");
            } else if (kind == Kind.WRITE) {
                DuckFiles.copy(connection, "FROM " + source, output(data), "FORMAT " + format + ", PER_THREAD_OUTPUT");
            }
            String given = "read_csv(" + source + ", header = true, auto_detect = false, columns = {"
                    + SCHEMA.replaceAll("(\\w+) (\\w+)", "'$1': '$2'") + "})";
            return writes() ? "" : Workload.oneRow(connection, DIGEST + (kind == Kind.READ ? given : source));
        };
    }

    @Override
    public Callable<String> onSpark(SparkSession spark, Path data) {
        return () -> {
            if (writes()) {
                var rows = spark.read().parquet(input(data).toString());
                (kind == Kind.SORT ? rows.orderBy("id3", "v3") : rows)
                        .write()
                        .format(format)
                        .options(options())
                        .save(output(data).toString());
                return "";
            }
            var reader = spark.read().format(format).options(options());
            (kind == Kind.READ ? reader.schema(SCHEMA) : reader)
                    .load(input(data).toString())
                    .createOrReplaceTempView("t");
            return spark.sql(DIGEST + "t").first().mkString(",");
        };
    }
}
