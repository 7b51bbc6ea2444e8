package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Comparators;
import dev.kindling.metrics.StageReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Products, set operations, sorts and zips keep the memory limit, and recover as other operations do. */
class RddsInLittleMemoryTest {
    private static final int COUNT = 60_000;

    @AutoClose
    final Session session = Session.builder()
            .config("kindling.memory.limit", "512k")
            .master("local[2]")
            .create();

    @TempDir
    Path folder;

    final Rdd<Integer> numbers =
            session.parallelize(IntStream.range(0, COUNT).boxed().toList(), 2);

    @BeforeEach
    void spillToTheFolder() {
        session.conf().set("spark.local.dir", folder);
    }

    private long spilledBytes() {
        return session.lastJob().orElseThrow().stages().stream()
                .mapToLong(StageReport::spilledBytes)
                .sum();
    }

    private void loseAFile() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            Files.delete(
                    files.filter(file -> file.toFile().isFile() && file.toFile().length() > 1000)
                            .findFirst()
                            .orElseThrow());
        }
    }

    @Test
    void cartesianComputesAPartitionOfItsSecondRddOnceAndSpillsIt() {
        LongAccumulator computed = session.longAccumulator();
        Rdd<String> large = numbers.map(n -> {
            computed.add(1);
            return "number " + n;
        });
        assertThat(session.parallelize(List.of(1, 2, 3), 1).cartesian(large).count())
                .isEqualTo(3L * COUNT);
        assertThat(spilledBytes()).isPositive();
        assertThat(computed.value()).isEqualTo(COUNT);
        assertThat(session.reservedMemory()).isZero();
    }

    @Test
    void subtractAndIntersectionSpill() {
        Rdd<Integer> thirds = numbers.map(n -> 3 * n);
        assertThat(numbers.subtract(thirds).count()).isEqualTo(COUNT / 3 * 2);
        assertThat(numbers.intersection(thirds).count()).isEqualTo(COUNT / 3);
        assertThat(spilledBytes()).isPositive();
    }

    @Test
    void partitionsAreSortedThroughRuns() {
        PairRdd<Integer, Integer> sorted = numbers.keyBy(n -> n * 7919 % 10_007)
                .repartitionAndSortWithinPartitions(new HashPartitioner(2), Comparator.reverseOrder());
        List<List<Integer>> keys = sorted.keys().glom().collect();
        assertThat(keys).allMatch(own -> Comparators.isInOrder(own, Comparator.reverseOrder()));
        assertThat(keys.get(1))
                .allMatch(key -> key % 2 == 1)
                .hasSize(COUNT - keys.get(0).size());
        assertThat(spilledBytes()).isPositive();
    }

    @Test
    void sortingWithinPartitionsSkipsAShuffleThatIsDone() {
        Partitioner two = new HashPartitioner(2);
        PairRdd<Integer, Integer> sorted = session.parallelize(List.of(4, 3, 2, 1))
                .keyBy(n -> n)
                .partitionBy(two)
                .repartitionAndSortWithinPartitions(two);
        assertThat(sorted.keys().collect()).containsExactly(2, 4, 1, 3);
        assertThat(session.lastJob().orElseThrow().stages()).hasSize(2);
        assertThat(sorted.partitioner()).contains(two);
    }

    @Test
    void aLostPartitionComesBackWithTheSameDrawsAndIds() throws IOException {
        Rdd<Integer> part = numbers.randomSplit(new double[] {1, 1})[0];
        PairRdd<Pair<Integer, Integer>, Long> stored = part.zip(part)
                .values()
                .keyBy(n -> n % 2)
                .sampleByKey(true, Map.of(0, 0.5, 1, 1.5))
                .zipWithUniqueId()
                .persist(StorageLevel.DISK_ONLY);
        List<Pair<Pair<Integer, Integer>, Long>> before = stored.collect();
        loseAFile();
        assertThat(stored.collect()).isEqualTo(before);
        assertThat(session.lastJob().orElseThrow().tasks())
                .anyMatch(task -> !task.recomputed().isEmpty());
    }

    @Test
    void idsThatWereGivenInTheOrderOfASpillAreNotGivenAnew() throws IOException {
        session.conf().set("kindling.memory.limit", "64m");
        Rdd<Integer> distinct = numbers.distinct();
        distinct.count();
        session.conf().set("kindling.memory.limit", "512k");
        PairRdd<Integer, Long> stored = distinct.zipWithUniqueId().persist(StorageLevel.DISK_ONLY);
        stored.count();
        loseAFile();
        session.conf().set("kindling.memory.limit", "64m");
        assertFails("SPILL_FAILED", "same order", stored::count);
        assertThat(stored.values().distinct().count()).isEqualTo(COUNT);
    }

    @Test
    void aSpilledGroupingIsZippedOrSplitOnlyOnceItsOrderIsFixed() {
        Rdd<Integer> distinct = numbers.distinct();
        assertFails("SPILL_FAILED", "zip goes by position", distinct.zip(distinct.map(n -> n))::count);
        assertFails("SPILL_FAILED", "persist it", distinct.coalesce(1).randomSplit(new double[] {1, 1})[0]::count);

        Rdd<Integer> droppable = distinct.map(n -> n).cache();
        assertFails("SPILL_FAILED", "MEMORY_AND_DISK", droppable.zip(droppable)::count);

        for (Rdd<Integer> fixed :
                List.of(distinct.sortBy(n -> n, true, 2), distinct.map(n -> n).persist(StorageLevel.MEMORY_AND_DISK))) {
            assertThat(fixed.zip(fixed.map(n -> n)).collect())
                    .hasSize(COUNT)
                    .allMatch(pair -> pair.key().equals(pair.value()));
            Rdd<Integer>[] parts = fixed.randomSplit(new double[] {1, 1});
            assertThat(parts[0].count() + parts[1].count()).isEqualTo(COUNT);
            assertThat(parts[0].intersection(parts[1]).count()).isZero();
        }
    }

    @Test
    void aWholeFileMustFit() throws IOException {
        Files.writeString(folder.resolve("large.txt"), "x".repeat(2 << 20));
        assertFails("UNABLE_TO_ACQUIRE_MEMORY", "large.txt", session.wholeTextFiles(folder)::count);
    }
}
