package dev.kindling.spark;

import static com.google.common.base.Preconditions.checkState;
import static dev.kindling.Functions.*;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterators;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import dev.kindling.types.DataTypes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * The program that {@code .ci/spark-distribution} runs on a Spark distribution's own jars. Its arguments are an empty
 * folder and, unless it runs under spark-submit, the URL of a Connect server.
 */
public final class DistributionCheck {
    private static final String ROWS = """
            SELECT id, '=' || id AS text, map('k', array(DATE '1500-03-01')) AS nested, TIMESTAMP '1500-03-01 10:00' AS moment,
              id / 4 AS ratio, lpad(id % 2, 3, '0') AS code FROM range(6)""";

    private DistributionCheck() {}

    public static void main(String[] args) throws InterruptedException {
        boolean connects = args.length > 1;
        SparkSession spark = connects
                ? SparkSession.builder().remote(args[1]).getOrCreate()
                : SparkSession.builder().getOrCreate();
        Object zone = spark.conf().get("spark.sql.session.timeZone");
        try (Session session = Session.builder()
                        .config("spark.sql.session.timeZone", "Asia/Tokyo")
                        .backend(SparkBackend.of(spark))
                        .create();
                Session local = Session.builder()
                        .config("spark.sql.session.timeZone", "Asia/Tokyo")
                        .create()) {
            checkQueries(session, local);
            checkFiles(session, local, Path.of(args[0]));
            session.udf().register("twice", (Long n) -> 2 * n, DataTypes.LongType);
            if (connects) {
                checkFails(() -> session.sql("SELECT twice(2L)").first(), "`twice` over Spark Connect");
                checkFails(() -> session.parallelize(List.of(1)).count(), "An RDD over Spark Connect");
                checkFails(
                        () -> session.range(1).write().mode("overwrite").parquet(Path.of(args[0], "parquet")),
                        "[UNSUPPORTED_OVERWRITE]");
            } else {
                checkSame(session.sql("SELECT twice(2L)"), local.sql("SELECT 4L"));
            }
            session.conf().set("kindling.job.timeout", "2s");
            checkFails(
                    () -> session.range(Long.MAX_VALUE / 2).filter("id % 7 = 9").count(), "[JOB_");
        }
        // This would wait for ever behind a job that had not been cancelled.
        checkState(spark.range(0, 8, 1, 8).count() == 8);
        checkState(spark.conf().get("spark.sql.session.timeZone").equals(zone));
        checkState(spark.sql("SHOW VIEWS").count() == 0);
        spark.stop();
        System.out.println("Kindling works " + (connects ? "over Spark Connect." : "under spark-submit."));
    }

    private static void checkQueries(Session session, Session local) {
        DataFrame expected = local.sql(ROWS);
        DataFrame rows = session.createDataFrame(expected.collectAsList(), expected.schema())
                .cache();
        checkSame(rows, expected);
        checkSame(
                rows.repartition(2).join(rows.groupBy("code").count(), "code"),
                expected.join(expected.groupBy("code").count(), "code"));
        checkState(rows.select("id").explainString(true).contains("InMemoryTableScan"));
        checkState(Iterators.size(session.range(10_000).toLocalIterator()) == 10_000);
        checkFails(() -> rows.select(col("text").cast("int")).collectAsList(), "[CAST_INVALID_INPUT]");
    }

    private static void checkFiles(Session session, Session local, Path folder) {
        DataFrame expected = local.sql(ROWS).drop("nested", "moment");
        for (String format : List.of("csv", "json", "parquet")) {
            Map<String, String> options = format.equals("csv") ? Map.of("header", "true") : Map.of();
            Map<String, String> inferring =
                    format.equals("csv") ? Map.of("header", "true", "inferSchema", "true") : Map.of();
            session.sql(ROWS)
                    .drop("nested", "moment")
                    .write()
                    .format(format)
                    .options(options)
                    .partitionBy("code")
                    .save(folder.resolve(format));
            for (Session reader : List.of(session, local)) {
                checkSame(
                        reader.read()
                                .format(format)
                                .options(inferring)
                                .load(folder.resolve(format))
                                .selectExpr("bigint(id)", "text", "ratio", "code"),
                        expected);
            }
        }
        // Kindling's own reader and writer, on Spark's versions of Parquet's classes and of the codecs.
        for (String codec : List.of("snappy", "zstd", "lz4_raw")) {
            expected.write().option("compression", codec).parquet(folder.resolve(codec));
            checkSame(
                    local.read().parquet(folder.resolve(codec)).filter("ratio > 0.5"), expected.filter("ratio > 0.5"));
        }
    }

    private static void checkSame(DataFrame found, DataFrame expected) {
        var rows = HashMultiset.create(found.collectAsList());
        checkState(rows.equals(HashMultiset.create(expected.collectAsList())), "Unexpected rows: %s", rows);
    }

    private static void checkFails(Runnable action, String message) {
        try {
            action.run();
        } catch (KindlingException e) {
            if (e.getMessage().contains(message)) {
                return;
            }
            throw e;
        }
        throw new IllegalStateException("Expected a failure with " + message);
    }
}
