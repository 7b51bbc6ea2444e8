package dev.kindling.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.kindling.Session;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/** Starts a JVM that prints the result of one small query. Only Spark's has Spark on its class path. */
final class ColdStart implements Workload {
    private static final String QUERY =
            "SELECT who, sum(amount) AS total FROM (VALUES ('ann', 30), ('bob', 75), ('ann', 12)) AS t(who, amount) WHERE amount > 10 GROUP BY who ORDER BY total DESC";

    private static Callable<String> launching(Engine engine, Class<?> main, String jars) {
        String path = Splitter.on(File.pathSeparator)
                .splitToStream(System.getProperty("java.class.path"))
                .filter(entry -> !entry.endsWith(".jar")
                        || Pattern.compile(jars)
                                .matcher(String.valueOf(Path.of(entry).getFileName()))
                                .lookingAt())
                .collect(Collectors.joining(File.pathSeparator));
        ProcessBuilder program = engine.jvm("1g", main).redirectError(ProcessBuilder.Redirect.DISCARD);
        program.command().set(program.command().indexOf("-cp") + 1, path);
        return () -> {
            Process process = program.start();
            try (BufferedReader output = process.inputReader(UTF_8)) {
                return output.lines()
                        .filter(line -> line.startsWith("bob"))
                        .findFirst()
                        .orElseThrow();
            } finally {
                process.destroy();
            }
        };
    }

    @Override
    public String check(String answer, Path data) {
        ProcessHandle.current().children().forEach(child -> child.onExit().join());
        return answer;
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return launching(
                Engine.KINDLING,
                OnKindling.class,
                "engine-|guava|failureaccess|asm|arrow-(format|vector|memory-core)|flatbuffers|jackson-(core|annotations|databind)-2|fastdouble|parquet-format|snappy|zstd|lz4");
    }

    @Override
    public Callable<String> onDuckDb(Connection connection, Path data) {
        return launching(Engine.DUCKDB, OnDuckDb.class, "engine-bench|duckdb");
    }

    @Override
    public Callable<String> onSpark(SparkSession spark, Path data) {
        return launching(Engine.SPARK, OnSpark.class, "");
    }

    static final class OnKindling {
        private OnKindling() {}

        public static void main(String[] args) {
            try (Session session = Session.create()) {
                System.out.println(session.sql(QUERY).collectAsList().get(0).mkString(","));
            }
        }
    }

    static final class OnDuckDb {
        private OnDuckDb() {}

        public static void main(String[] args) throws SQLException {
            try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                    java.sql.ResultSet rows = duck.createStatement().executeQuery(QUERY)) {
                rows.next();
                System.out.println(String.join(",", rows.getString(1), rows.getString(2)));
            }
        }
    }

    static final class OnSpark {
        private OnSpark() {}

        public static void main(String[] args) throws IOException {
            try (SparkSession spark = LocalSpark.builder().getOrCreate()) {
                System.out.println(spark.sql(QUERY).collectAsList().get(0).mkString(","));
            }
        }
    }
}
