package dev.kindling.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.DataFrame;
import dev.kindling.Session;
import org.apache.spark.sql.SparkSession;

/** Spark sessions for tests, which listen on loopback alone. */
final class TestSpark {
    private TestSpark() {}

    static SparkSession.Builder builder(String master) {
        return SparkSession.builder()
                .master(master)
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.warehouse.dir", "target/warehouse");
    }

    /** The JVM's one local Spark. */
    static SparkSession local() {
        return builder("local[2]").config("spark.sql.codegen.wholeStage", false).getOrCreate();
    }

    static Session session(SparkSession spark) {
        return Session.builder()
                .config("spark.sql.session.timeZone", "UTC")
                .backend(SparkBackend.of(spark))
                .create();
    }

    static Session onThisJvm() {
        return Session.builder().config("spark.sql.session.timeZone", "UTC").create();
    }

    /** Both have the same names, types and rows, in any order. */
    static void assertSameRows(DataFrame found, DataFrame expected) {
        assertThat(found.schema().catalogString()).isEqualTo(expected.schema().catalogString());
        assertThat(found.collectAsList()).containsExactlyInAnyOrderElementsOf(expected.collectAsList());
    }
}
