package dev.kindling;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.rand;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.kindling.metrics.JobListener;
import dev.kindling.metrics.Outcome;
import dev.kindling.metrics.StageReport;
import dev.kindling.metrics.TaskReport;
import dev.kindling.types.StructType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class RecoveryTest {
    @AutoClose
    final Session session = Mode.DEFAULT.builder().create();

    @TempDir
    Path folder;

    final AtomicInteger mapTasks = new AtomicInteger();
    final LongAccumulator mapped = session.longAccumulator();

    @BeforeEach
    void useDisk() {
        session.conf().set("spark.local.dir", folder);
        session.conf().set("kindling.shuffle.toDisk", true);
    }

    private Rdd<Integer> numbers() {
        return session.parallelize(IntStream.range(0, 1000).boxed().toList(), 4).mapPartitions(all -> {
            mapTasks.incrementAndGet();
            return Iterators.transform(all, n -> {
                mapped.add(1);
                return n;
            });
        });
    }

    private List<Path> files() {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(".spill"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Integer> countFilesAfterStages() {
        List<Integer> counts = new ArrayList<>();
        session.addListener(new JobListener() {
            @Override
            public void onStageEnd(StageReport stage) {
                counts.add(files().size());
            }
        });
        return counts;
    }

    private List<String> recomputed() {
        return session.lastJob().orElseThrow().tasks().stream()
                .flatMap(task -> task.recomputed().stream())
                .toList();
    }

    @Test
    void aTaskThatFailsTwiceStillGivesTheRightResultAndCountsOnce() {
        AtomicInteger failures = new AtomicInteger();
        PairRdd<Integer, Integer> sums = numbers()
                .mapToPair(n -> {
                    if (n == 600 && failures.incrementAndGet() <= 2) {
                        throw new IOException("flaky");
                    }
                    return Pair.of(n % 2, n);
                })
                .reduceByKey(Integer::sum);

        assertThat(sums.collectAsMap()).isEqualTo(Map.of(0, 249_500, 1, 250_000));
        assertThat(mapped.value()).isEqualTo(1000);
        assertThat(session.lastJob().orElseThrow().tasks())
                .filteredOn(task -> task.outcome() == Outcome.FAILED)
                .extracting(TaskReport::attempt)
                .containsExactly(0, 1);
        assertThat(files()).hasSize(4);
    }

    @Test
    void anErrorThatMustRecurIsNotTriedAgain() {
        DataFrame bad = session.createDataFrame(
                        numbers().coalesce(1).map(n -> Row.of("x")), StructType.fromDDL("s STRING"))
                .select(col("s").cast("int"));

        Frames.assertFails("CAST_INVALID_INPUT", "'x'", bad::collectAsList);
        assertThat(session.lastJob().orElseThrow().tasks()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "damaged", "cut short"})
    void oneLostShuffleFileRerunsExactlyOneMapTask(String fate) throws IOException {
        Rdd<Integer> shuffled = numbers().sample(false, 0.5).repartition(3);
        List<Integer> before = shuffled.collect();
        Path victim = files().get(1);
        byte[] bytes = Files.readAllBytes(victim);
        bytes[bytes.length / 2] ^= 1;
        switch (fate) {
            case "deleted" -> Files.delete(victim);
            case "damaged" -> Files.write(victim, bytes);
            default -> Files.write(victim, Arrays.copyOf(bytes, 10));
        }

        assertThat(shuffled.collect()).isEqualTo(before);
        assertThat(mapTasks).hasValue(5);
        assertThat(recomputed()).singleElement().asString().matches("map output \\d of repartition.*");
        assertThat(mapped.value()).isEqualTo(1000);
    }

    @Test
    void aLostOutputWhoseInputIsLostTooGoesBackTwoStages() throws IOException {
        Rdd<Integer> twice = numbers().repartition(3).repartition(2);
        List<Integer> before = twice.collect();
        for (Path file : files()) {
            Files.delete(file);
        }

        assertThat(twice.collect()).isEqualTo(before);
        assertThat(recomputed()).hasSize(7);
    }

    @Test
    void aFrameThatLosesAFileMidJobKeepsItsRandomRowsInTheirPartitions() {
        session.conf().set("kindling.threads", 1);
        DataFrame frame = session.createDataFrame(numbers().map(Row::of), StructType.fromDDL("n INT"))
                .sample(0.5)
                .withColumn("r", rand())
                .repartition(3);
        List<Row> undisturbed = frame.collectAsList();
        mapTasks.set(0);
        AtomicBoolean deleted = new AtomicBoolean();

        // The first reduce task has read the old file, and the other two read the new one.
        List<Row> disturbed = frame.rdd()
                .mapPartitions(rows -> {
                    List<Row> all = Lists.newArrayList(rows);
                    if (!deleted.getAndSet(true)) {
                        Files.delete(files().get(0));
                    }
                    return all.iterator();
                })
                .collect();

        assertThat(disturbed).isEqualTo(undisturbed);
        assertThat(mapTasks).hasValue(5);
        assertThat(files()).isEmpty();
    }

    @Test
    void aLostCachedPartitionRecomputesOneParentPartition() throws IOException {
        Rdd<Integer> cached = numbers().map(n -> n + 1).persist(StorageLevel.DISK_ONLY);
        cached.count();
        Files.delete(files().get(0));

        assertThat(cached.reduce(Integer::sum)).isEqualTo(500_500);
        assertThat(mapTasks).hasValue(5);
        assertThat(recomputed()).singleElement().asString().startsWith("cached partition");
        assertThat(mapped.value()).isEqualTo(1000);
    }

    @Test
    void shufflesStayInMemoryByDefaultAndSpillWhenItRunsShort() {
        session.conf().unset("kindling.shuffle.toDisk");
        DataFrame shuffled = session.range(300_000).repartition(4);

        assertThat(shuffled.count()).isEqualTo(300_000);
        assertThat(shuffled.agg(Functions.sum("id")).first()).isEqualTo(Row.of(44_999_850_000L));
        assertThat(folder).isEmptyDirectory();
        List<Integer> filesAfterStages = countFilesAfterStages();
        session.conf().set("kindling.memory.limit", "500k");
        assertThat(shuffled.agg(Functions.sum("id")).first()).isEqualTo(Row.of(44_999_850_000L));
        assertThat(filesAfterStages.get(0)).isPositive();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aShuffleIsFreedOnceItsReadersAreDone() {
        List<Integer> counts = countFilesAfterStages();
        DataFrame frame = session.range(0, 1000, 1, 2)
                .repartition(3)
                .withColumn("a", rand())
                .repartition(4)
                .withColumn("b", rand())
                .repartition(5);
        assertThat(frame.collectAsList()).hasSize(1000);
        assertThat(counts).containsExactly(2, 2 + 3, 3 + 4, 4);
    }

    @Test
    void aLostOutputIsMadeAgainFromAShuffleThatWasFreed() {
        session.conf().set("kindling.threads", 1);
        AtomicBoolean deleted = new AtomicBoolean();
        Rdd<Integer> values = session.createDataFrame(numbers().map(Row::of), StructType.fromDDL("n INT"))
                .repartition(2)
                .withColumn("r", rand())
                .repartition(3)
                .rdd()
                .mapPartitions(rows -> {
                    List<Integer> all = Lists.newArrayList(Iterators.transform(rows, row -> row.getInt(0)));
                    if (!deleted.getAndSet(true)) {
                        Files.delete(files().get(0));
                    }
                    return all.iterator();
                });
        assertThat(values.collect()).hasSize(1000).doesNotHaveDuplicates();
        assertThat(mapTasks).hasValue(8);
        assertThat(mapped.value()).isEqualTo(1000);
        assertThat(folder).isEmptyDirectory();
    }
}
