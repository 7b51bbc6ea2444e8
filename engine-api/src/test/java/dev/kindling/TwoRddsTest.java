package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The operations that make one RDD of two or more. */
class TwoRddsTest {
    @AutoClose
    final Session session = Mode.DEFAULT.builder().create();

    final Rdd<Integer> numbers = session.parallelize(Arrays.asList(5, 3, null, 1, 3, 9, 5), 3);
    final Rdd<Integer> others = session.parallelize(Arrays.asList(3, 3, 7, null, 9), 4);
    final PairRdd<String, Integer> stock =
            session.parallelizePairs(List.of(Pair.of("fig", 1), Pair.of("kiwi", 2), Pair.of("fig", 3)), 2);
    final PairRdd<String, Integer> sold = session.parallelizePairs(List.of(Pair.of("fig", 1), Pair.of("kiwi", 7)), 3);

    /** Neither a record nor Serializable. */
    static final class Tab {
        int amount;

        Tab(int amount) {
            this.amount = amount;
        }

        synchronized Tab add(Tab other) {
            amount += other.amount;
            return this;
        }
    }

    static final class ByLength extends Partitioner {
        @Override
        public int numPartitions() {
            return 2;
        }

        @Override
        public int getPartition(@Nullable Object key) {
            return ((String) key).length() % 2;
        }
    }

    @Test
    void subtractKeepsRepeatsAndThisSidesPartitionCount() {
        assertThat(numbers.subtract(others).collect()).containsExactlyInAnyOrder(5, 5, 1);
        assertThat(numbers.subtract(others).getNumPartitions()).isEqualTo(3);
        assertThat(numbers.subtract(others, 5).getNumPartitions()).isEqualTo(5);
        assertThat(numbers.subtract(others, new HashPartitioner(5)).glom().first())
                .containsExactly(5, 5);
        assertThat(numbers.subtract(session.emptyRDD()).count()).isEqualTo(7);
        assertThat(session.<Integer>emptyRDD().subtract(numbers).collect()).isEmpty();
    }

    @Test
    void intersectionGivesEachElementOnce() {
        assertThat(numbers.intersection(others).collect()).containsExactlyInAnyOrder(3, null, 9);
        assertThat(numbers.intersection(others).getNumPartitions()).isEqualTo(4);
        assertThat(numbers.intersection(session.emptyRDD()).collect()).isEmpty();
    }

    @Test
    void pairsAreComparedWholeAndStayPairs() {
        assertThat(stock.subtract(sold).values().collect()).containsExactlyInAnyOrder(2, 3);
        assertThat(stock.intersection(sold).keys().collect()).containsExactly("fig");
        assertThat(stock.subtractByKey(stock.intersection(sold), 5).collect()).containsExactly(Pair.of("kiwi", 2));
    }

    @Test
    void anRddsOwnPartitionerIsShownKeysBySubtract() {
        Partitioner byLength = new ByLength();
        assertThat(stock.partitionBy(byLength).subtract(sold, byLength).glom().collect())
                .containsExactly(List.of(Pair.of("kiwi", 2)), List.of(Pair.of("fig", 3)));
    }

    @Test
    void cartesianHasAPartitionForEachTwo() {
        Rdd<String> letters = session.parallelize(List.of("a", "b", "c"), 2);
        Rdd<Integer> digits = session.parallelize(List.of(1, 2, 3), 2);
        assertThat(letters.cartesian(digits)
                        .map(pair -> pair.key() + pair.value())
                        .glom()
                        .collect())
                .containsExactly(
                        List.of("a1"), List.of("a2", "a3"), List.of("b1", "c1"), List.of("b2", "b3", "c2", "c3"));
        assertThat(numbers.cartesian(numbers).count()).isEqualTo(49);
        assertThat(numbers.distinct().cartesian(others.distinct()).count()).isEqualTo(20);
        assertThat(numbers.cartesian(session.emptyRDD()).collect()).isEmpty();
    }

    @Test
    void cartesianPairsEachFirstWithSecondsThatNoOtherPairHasChanged() {
        Rdd<Integer> digits = session.parallelize(List.of(0, 1), 1);
        Rdd<StringBuilder> words = session.parallelize(List.of("a"), 1).map(StringBuilder::new);
        assertThat(digits.cartesian(words)
                        .map(pair -> pair.value().append(pair.key()).toString())
                        .collect())
                .containsExactly("a0", "a1");
        int[] reused = new int[1];
        Rdd<int[]> cells = digits.map(digit -> {
            reused[0] = digit;
            return reused;
        });
        assertThat(digits.cartesian(cells)
                        .map(pair -> pair.key() + ":" + pair.value()[0])
                        .collect())
                .containsExactly("0:0", "0:1", "1:0", "1:1");
    }

    @Test
    void twoTasksNeverMergeTheSameUncopyableValues() {
        session.conf().set("kindling.threads", 2);
        CountDownLatch bothMerging = new CountDownLatch(2);
        PairRdd<Integer, Tab> total = session.parallelize(List.of(1, 2), 2)
                .mapToPair(n -> Pair.of(0, new Tab(n)))
                .reduceByKey(
                        (tab, other) -> {
                            bothMerging.countDown();
                            bothMerging.await(200, TimeUnit.MILLISECONDS);
                            return tab.add(other);
                        },
                        1);
        assertThat(total.values()
                        .cartesian(stock)
                        .map(pair -> pair.key().amount)
                        .collect())
                .containsExactly(3, 3, 3);
    }

    @Test
    void aProductOfTooManyPartitionsIsRefused() {
        Rdd<Integer> wide = session.parallelize(List.of(1), 50_000);
        assertFails("INVALID_PARAMETER_VALUE", "Coalesce", () -> wide.cartesian(wide));
    }

    @Test
    void zipPairsByPosition() {
        assertThat(numbers.zip(numbers.map(String::valueOf)).take(3))
                .containsExactly(Pair.of(5, "5"), Pair.of(3, "3"), Pair.of(null, "null"));
        assertThat(numbers.zipPartitions(
                                sold,
                                (left, right) -> List.of(Iterators.size(left) + ":" + Iterators.size(right))
                                        .iterator())
                        .collect())
                .containsExactly("2:0", "2:1", "3:1");
    }

    @Test
    void zipRefusesRddsOfAnotherShape() {
        assertFails(
                "INVALID_PARAMETER_VALUE",
                "have 3 and 4",
                () -> numbers.zip(others).count());
        Rdd<Integer> fewer = numbers.filter(n -> n != null);
        assertFails(
                "INVALID_PARAMETER_VALUE",
                "equally many elements",
                () -> numbers.zip(fewer).count());
        assertFails(
                "INVALID_PARAMETER_VALUE",
                "equally many elements",
                () -> fewer.zip(numbers).count());
    }

    @Test
    void aFramesRealPartitionsCount() {
        Rdd<Row> groups = session.range(0, 100, 1, 4).groupBy("id").count().rdd();
        assertThat(groups.zip(session.range(0, 100, 1, 1).rdd()).count()).isEqualTo(100);
        assertThat(groups.cartesian(numbers).getNumPartitions()).isEqualTo(3);
        assertThat(groups.zipWithUniqueId().values().top(1)).containsExactly(99L);
    }

    @Test
    void uniqueIdsStepByThePartitionCountInOneStage() {
        assertThat(numbers.zipWithUniqueId().values().collect()).containsExactly(0L, 3L, 1L, 4L, 2L, 5L, 8L);
        assertThat(session.lastJob().orElseThrow().stages()).hasSize(1);
    }

    @Test
    void aSessionUnitesAnyNumber() {
        assertThat(session.union(numbers, others, numbers)
                        .glom()
                        .map(List::size)
                        .collect())
                .containsExactly(2, 2, 3, 1, 1, 1, 2, 2, 2, 3);
        assertThat(session.union(stock, sold).lookup("fig")).containsExactly(1, 3, 1);
        DoubleRdd half = session.parallelizeDoubles(List.of(0.5));
        assertThat(session.union(half, half, half).sum()).isEqualTo(1.5);
        assertThat(session.union(new DoubleRdd[0]).collect()).isEmpty();
    }

    @Test
    void rddsOfAnotherSessionAreRefused() {
        try (Session second = Session.create()) {
            Rdd<Integer> foreign = second.parallelize(List.of(1));
            assertFails("INVALID_PARAMETER_VALUE", "two sessions", () -> numbers.zip(foreign));
            assertFails("INVALID_PARAMETER_VALUE", "two sessions", () -> numbers.cartesian(foreign));
            assertFails("INVALID_PARAMETER_VALUE", "two sessions", () -> numbers.subtract(foreign));
            assertFails("INVALID_PARAMETER_VALUE", "two sessions", () -> session.union(foreign, foreign));
        }
    }
}
