package dev.kindling.spark;

import static dev.kindling.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.DataFrame;
import dev.kindling.Pair;
import dev.kindling.Rdd;
import dev.kindling.Row;
import dev.kindling.Session;
import dev.kindling.UserDefinedFunction;
import dev.kindling.types.DataTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs under the profile {@code spark-cluster}. */
@Tag("cluster")
@Timeout(120)
class StandaloneClusterTest {
    private static StandaloneCluster cluster;
    private static SparkSession spark;

    @AutoClose
    private final Session session = TestSpark.session(spark);

    @TempDir
    private Path folder;

    @BeforeAll
    @Timeout(120)
    static void start(@TempDir Path home) throws IOException, InterruptedException {
        // A JVM holds one SparkContext at a time.
        SparkSession.getDefaultSession().foreach(local -> {
            local.stop();
            return true;
        });
        cluster = new StandaloneCluster(home);
        spark = TestSpark.builder(cluster.url())
                .config("spark.executor.memory", "512m")
                .config("spark.executor.extraClassPath", StandaloneCluster.classPath())
                .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
                .getOrCreate();
        // The driver counts as one.
        while (spark.sparkContext().statusTracker().getExecutorInfos().length < 3) {
            Thread.sleep(100);
        }
    }

    @AfterAll
    static void stop() {
        try (StandaloneCluster stopping = cluster) {
            if (spark != null) {
                spark.stop();
            }
        }
    }

    enum Size {
        SMALL,
        LARGE
    }

    @Test
    void wordsAreCounted() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "to be or\n");
        Files.writeString(folder.resolve("b.txt"), "not to be\n");
        Map<String, Integer> counts = session.textFile(folder)
                .flatMap(line -> List.of(line.split(" ")).iterator())
                .mapToPair(word -> Pair.of(word, 1))
                .reduceByKey(Integer::sum)
                .collectAsMap();
        assertThat(counts).isEqualTo(Map.of("to", 2, "be", 2, "or", 1, "not", 1));
    }

    @Test
    void lambdasRunInBothExecutorsAndEqualEnumKeysMeet() {
        Rdd<Integer> numbers = session.parallelize(List.of(1, 2, 3, 4, 5, 6, 7, 8), 8);
        assertThat(numbers.map(n -> ProcessHandle.current().pid()).distinct().collect())
                .hasSize(2)
                .doesNotContain(ProcessHandle.current().pid());
        assertThat(numbers.mapToPair(n -> Pair.of(n % 3 == 0 ? Size.LARGE : Size.SMALL, 1))
                        .reduceByKey(Integer::sum)
                        .collect())
                .containsExactlyInAnyOrder(Pair.of(Size.SMALL, 6), Pair.of(Size.LARGE, 2));
    }

    @Test
    void aJoinCallsAFunction() {
        UserDefinedFunction label = udf((Long id) -> "n" + id % 3, DataTypes.StringType);
        DataFrame names = session.sql("VALUES ('n0', 'none'), ('n1', 'one') AS t(label, name)");
        DataFrame joined = session.range(0, 10, 1, 4)
                .withColumn("label", label.apply(col("id")))
                .join(names, "label");
        assertThat(joined.groupBy("name").count().collectAsList())
                .containsExactlyInAnyOrder(Row.of("none", 4L), Row.of("one", 3L));
    }

    @Test
    void partitionsAreWritten() {
        DataFrame rows = session.range(0, 100, 1, 4).selectExpr("id", "lpad(id % 3, 3, '0') AS code");
        rows.write().partitionBy("code").parquet(folder.resolve("out"));
        assertThat(folder.resolve("out/code=002")).isDirectory();
        TestSpark.assertSameRows(session.read().parquet(folder.resolve("out")), rows);
    }
}
