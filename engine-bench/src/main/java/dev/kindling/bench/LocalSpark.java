package dev.kindling.bench;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Local Spark, as someone who wants it quick on one machine would set it up. */
public final class LocalSpark {
    private LocalSpark() {}

    public static SparkSession.Builder builder() {
        return SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
                .config(
                        "spark.sql.warehouse.dir",
                        Path.of(System.getProperty("java.io.tmpdir"), "kindling-bench", "warehouse")
                                .toString());
    }
}
