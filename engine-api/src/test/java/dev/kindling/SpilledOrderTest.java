package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A spill changes the order of rows, so a partition that is made again must fit the others or fail its job. */
class SpilledOrderTest extends SmallMemory {
    @Test
    void lostRowsThatWereDealtOutInASpilledOrderAreNotDealtAgain() {
        assertThatThrownBy(() -> under("64k", session -> {
                    PairRdd<Integer, Integer> sums = pairs(session).reduceByKey(Integer::sum);
                    Rdd<Integer> dealt = sums.keys().repartition(3);
                    assertThat(dealt.count()).isEqualTo(9001);
                    spillFiles()
                            .forEach(file -> assertThat(file.toFile().delete()).isTrue());
                    return dealt.count();
                }))
                .hasMessageContaining("in the same order");
    }

    /** One output of the last shuffle is left, and the rows are then dealt out from an order that no spill has changed. */
    @Test
    void aSpillInAnEarlierStageKeepsLostRowsFromBeingDealtAgain() {
        assertThatThrownBy(
                        () -> under("64k", session -> {
                            session.conf().set("kindling.shuffle.toDisk", true);
                            Rdd<Integer> keys =
                                    pairs(session).reduceByKey(Integer::sum).keys();
                            Rdd<Integer> last =
                                    shuffledByHash(shuffledByHash(keys).repartition(3));
                            assertThat(last.count()).isEqualTo(9001);
                            spillFiles().stream()
                                    .sorted(Comparator.comparingInt(SpilledOrderTest::numberOf)
                                            .reversed())
                                    .skip(1)
                                    .forEach(file ->
                                            assertThat(file.toFile().delete()).isTrue());
                            session.conf().set("kindling.memory.limit", "512m");
                            return assertThat(new HashSet<>(last.collect()).size())
                                    .isEqualTo(9001);
                        }),
                        "Rows may have been dropped")
                .hasMessageContaining("in the same order");
    }

    @Test
    void lostRowsAreMadeAgainFromADealThatIsStillThere() {
        Set<Integer> found = under("64k", session -> {
            session.conf().set("kindling.shuffle.toDisk", true);
            Rdd<Integer> last = shuffledByHash(
                    pairs(session).reduceByKey(Integer::sum).keys().repartition(3));
            assertThat(last.count()).isEqualTo(9001);
            assertThat(Collections.max(spillFiles(), Comparator.comparingInt(SpilledOrderTest::numberOf))
                            .toFile()
                            .delete())
                    .isTrue();
            return new HashSet<>(last.collect());
        });
        assertThat(found).hasSize(9001);
    }

    @Test
    void aLostCachedPartitionIsNotMadeFromAnotherDeal() {
        long distinct = under("64k", session -> {
            DataFrame dealt = session.sql(ROWS + "SELECT id, count(*) FROM t GROUP BY id, k")
                    .repartition(3)
                    .persist(StorageLevel.DISK_ONLY);
            assertThat(dealt.count()).isEqualTo(12_000);
            assertThat(spillFiles().get(0).toFile().delete()).isTrue();
            assertThatThrownBy(dealt::collect).hasMessageContaining("in the same order");
            return dealt.distinct().count();
        });
        assertThat(distinct).isEqualTo(12_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCacheThatTwoJobsFillHasEachRowOnce(boolean sorted) {
        long distinct = under("64k", session -> {
            session.conf().set("spark.sql.adaptive.enabled", false);
            DataFrame groups = session.sql(ROWS + "SELECT id, count(*) FROM t GROUP BY id, k");
            DataFrame cached = (sorted ? groups.orderBy("id") : groups.repartition(30)).cache();
            assertThat(cached.takeAsList(1)).hasSize(1);
            session.conf().set("kindling.memory.limit", "512m");
            long found = cached.distinct().count();
            assertThat(session.lastJob().orElseThrow().stages()).hasSizeLessThan(4);
            cached.unpersist();
            assertThat(spillFiles()).isEmpty();
            return found;
        });
        assertThat(distinct).isEqualTo(12_000);
    }

    private static Rdd<Integer> shuffledByHash(Rdd<Integer> keys) {
        Partitioner halves = new Partitioner() {
            @Override
            public int numPartitions() {
                return 2;
            }

            @Override
            public int getPartition(@Nullable Object key) {
                return Objects.hashCode(key) % 2;
            }
        };
        return keys.mapToPair(key -> Pair.of(key, key)).partitionBy(halves).keys();
    }

    private static int numberOf(Path spillFile) {
        return Integer.parseInt(spillFile.getFileName().toString().replaceAll("\\D", ""));
    }
}
