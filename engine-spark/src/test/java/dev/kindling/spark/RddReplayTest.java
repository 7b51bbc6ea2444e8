package dev.kindling.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterators;
import dev.kindling.Broadcast;
import dev.kindling.HashPartitioner;
import dev.kindling.Pair;
import dev.kindling.Rdd;
import dev.kindling.Row;
import dev.kindling.Session;
import dev.kindling.types.DataTypes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** RDD operations give the same on Spark as in this JVM, and as Spark's own methods do. */
class RddReplayTest {
    record Price(int cents) {}

    private static final List<Integer> VALUES =
            IntStream.range(0, 30).map(n -> n * 7 % 19).boxed().toList();

    @AutoClose
    private final Session session = TestSpark.session(TestSpark.local());

    @AutoClose
    private final Session local = TestSpark.onThisJvm();

    private final JavaSparkContext context =
            JavaSparkContext.fromSparkContext(TestSpark.local().sparkContext());
    private final JavaRDD<Integer> sparks = context.parallelize(VALUES, 3);

    @TempDir
    private Path folder;

    private void assertSameOnBoth(Function<Rdd<Integer>, ?> job) {
        assertThat((Object) job.apply(session.parallelize(VALUES, 3)))
                .isEqualTo(job.apply(local.parallelize(VALUES, 3)));
    }

    /** Both backends give the partitions that Spark's own method does. */
    private void assertLikeSparks(Function<Rdd<Integer>, Rdd<?>> job, JavaRDD<?> expected) {
        for (Session each : List.of(session, local)) {
            assertThat(job.apply(each.parallelize(VALUES, 3)).glom().collect())
                    .hasToString(expected.glom().collect().toString());
        }
    }

    @Test
    void productsZipsAndSortsHaveSparksPartitions() {
        assertLikeSparks(
                all -> all.cartesian(all.coalesce(1)),
                sparks.cartesian(sparks.coalesce(1)).map(pair -> pair));
        assertLikeSparks(
                all -> all.zip(all.map(n -> -n)),
                sparks.zip(sparks.map(n -> -n)).map(pair -> pair));
        assertLikeSparks(Rdd::zipWithUniqueId, sparks.zipWithUniqueId().map(pair -> pair));
        assertLikeSparks(
                all -> all.keyBy(n -> n)
                        .repartitionAndSortWithinPartitions(new HashPartitioner(2), Comparator.reverseOrder())
                        .keys(),
                sparks.keyBy(n -> n)
                        .repartitionAndSortWithinPartitions(
                                new org.apache.spark.HashPartitioner(2), Comparator.reverseOrder())
                        .keys());
        assertSameOnBoth(all -> all.zipPartitions(all, (left, right) -> Iterators.concat(right, left))
                .collect());
    }

    @Test
    void setOperationsHaveSparksElements() {
        Rdd<Integer> all = session.parallelize(VALUES, 3);
        assertThat(all.subtract(all.map(n -> 2 * n)).collect())
                .containsExactlyInAnyOrderElementsOf(
                        sparks.subtract(sparks.map(n -> 2 * n)).collect());
        assertThat(all.intersection(all.map(n -> 2 * n)).collect())
                .containsExactlyInAnyOrderElementsOf(
                        sparks.intersection(sparks.map(n -> 2 * n)).collect());
        assertThat(session.union(all, all, all).glom().count()).isEqualTo(9);
    }

    @Test
    void drawsAreTheSameOnBoth() {
        assertSameOnBoth(all -> all.takeSample(false, 7, 1));
        assertSameOnBoth(all -> all.randomSplit(new double[] {1, 2}, 1)[1].collect());
        assertSameOnBoth(all -> all.keyBy(n -> n % 2)
                .sampleByKey(true, Map.of(0, 0.5, 1, 2.0), 1)
                .collect());
    }

    @Test
    void reductionsAreTheSameOnBoth() {
        assertSameOnBoth(all -> all.repartition(9).treeReduce(Integer::sum));
        assertSameOnBoth(all -> all.treeAggregate(0L, (sum, n) -> sum + n, Long::sum, 2, true));
        assertSameOnBoth(all -> all.keyBy(n -> n % 2).reduceByKeyLocally(Integer::sum));
        assertSameOnBoth(all -> all.mapToDouble(n -> n).max());
        assertThat(session.parallelize(VALUES, 3).mapToDouble(n -> n).stats())
                .hasToString(sparks.mapToDouble(n -> n).stats().toString());
        assertThat(session.parallelizeDoubles(List.of()).stats())
                .hasToString(context.parallelizeDoubles(List.of()).stats().toString());
    }

    @Test
    void zipRefusesRddsOfAnotherShape() {
        Rdd<Integer> all = session.parallelize(VALUES, 3);
        assertThatThrownBy(() -> all.zip(all.coalesce(1)).count()).hasMessageContaining("have 3 and 1");
        assertThatThrownBy(() -> all.zip(all.filter(n -> n > 0)).count())
                .hasMessageStartingWith("[INVALID_PARAMETER_VALUE] zip needs");
    }

    @Test
    void aBroadcastReachesLambdasAndFunctionsUntilItIsDestroyed() {
        Broadcast<Map<String, Price>> prices = session.broadcast(Map.of("fig", new Price(3)));
        Rdd<Integer> cents = session.parallelize(List.of("fig"), 2)
                .map(name -> prices.value().get(name).cents());
        assertThat(cents.collect()).containsExactly(3);
        prices.unpersist(true);
        session.udf()
                .register("cents", (String name) -> prices.value().get(name).cents(), DataTypes.IntegerType);
        assertThat(session.sql("SELECT cents('fig')").first()).isEqualTo(Row.of(3));

        prices.destroy();
        assertThatThrownBy(() ->
                        session.parallelize(List.of(1)).map(n -> prices.value()).count())
                .hasMessageStartingWith("[INTERNAL_ERROR_BROADCAST]");
        assertThatThrownBy(() -> session.broadcast(new Object()))
                .hasMessageContainingAll("[NOT_SERIALIZABLE]", "`broadcast`");
    }

    @Test
    void aFunctionDoesNotCarryABroadcastsValue() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(session.broadcast(new byte[1 << 20]));
        }
        assertThat(bytes.size()).isLessThan(10_000);
    }

    @Test
    void wholeFilesHaveSparksNames() throws IOException {
        Files.writeString(folder.resolve("a b%.txt"), "one\r\ntwo\n");
        Files.writeString(folder.resolve("empty one.txt"), "");
        Map<String, String> expected = context.wholeTextFiles(folder.toString()).collectAsMap();
        assertThat(local.wholeTextFiles(folder).collectAsMap()).hasSize(2).isEqualTo(expected);

        Files.writeString(folder.resolve("marked.txt"), "\uFEFFthree");
        List<Pair<String, String>> files = local.wholeTextFiles(folder).collect();
        assertThat(session.wholeTextFiles(folder).collect()).containsExactlyInAnyOrderElementsOf(files);

        Files.write(folder.resolve("latin.txt"), new byte[] {(byte) 0xE9});
        assertThatThrownBy(() -> session.wholeTextFiles(folder).count()).hasMessageContaining("latin.txt is not UTF-8");
    }
}
