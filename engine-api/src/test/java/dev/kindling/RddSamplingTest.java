package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RddSamplingTest {
    @AutoClose
    final Session session = Mode.DEFAULT.builder().create();

    final List<Integer> all = IntStream.range(0, 10_000).boxed().toList();
    final Rdd<Integer> numbers = session.parallelize(all, 7);
    final Rdd<Integer> three = session.parallelize(List.of(1, 2, 3), 5);

    @Test
    void takeSampleGivesExactlyThatManyAndRepeatsForASeed() {
        List<Integer> sample = numbers.takeSample(false, 9_000, 1);
        assertThat(sample).hasSize(9_000).doesNotHaveDuplicates().isEqualTo(numbers.takeSample(false, 9_000, 1));
        assertThat(sample)
                .isNotEqualTo(sample.stream().sorted().toList())
                .isNotEqualTo(numbers.takeSample(false, 9_000, 2));
        assertThat(numbers.takeSample(true, 5)).hasSize(5);
    }

    @Test
    void takeSampleFavoursNoPartition() {
        Rdd<Integer> uneven = session.parallelize(List.of(-1), 1).union(session.parallelize(all.subList(0, 9), 1));
        assertThat(uneven.takeSample(true, 10_000, 3).stream()
                        .filter(n -> n < 0)
                        .count())
                .isBetween(880L, 1120L);
    }

    @Test
    void takeSampleOfTooFewElements() {
        assertThat(three.takeSample(false, Integer.MAX_VALUE, 1)).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(three.takeSample(true, 100, 1)).hasSize(100).containsOnly(1, 2, 3);
        assertThat(three.takeSample(true, 0, 1)).isEmpty();
        assertThat(session.emptyRDD().takeSample(true, 4, 1)).isEmpty();
    }

    @Test
    void takeSampleRefusesACountThatIsNegativeOrCannotFit() {
        assertFails("INVALID_PARAMETER_VALUE", "negative", () -> three.takeSample(false, -1));
        session.conf().set("spark.driver.maxResultSize", "1m");
        assertFails("RESULT_TOO_LARGE", "takeSample", () -> three.takeSample(true, Integer.MAX_VALUE));
    }

    @Test
    void randomSplitDealsEachElementOnce() {
        Rdd<Integer>[] parts = numbers.randomSplit(new double[] {3, 0, 1}, 5);
        assertThat(parts[0].count()).isBetween(7_300L, 7_700L);
        assertThat(parts[1].count()).isZero();
        List<Integer> dealt = new ArrayList<>(session.union(parts).collect());
        dealt.sort(null);
        assertThat(dealt).isEqualTo(all);
        assertThat(numbers.randomSplit(new double[] {3, 0, 1}, 5)[2].collect()).isEqualTo(parts[2].collect());
        assertThat(session.union(numbers.randomSplit(new double[] {1, 1})).count())
                .isEqualTo(10_000);
    }

    @Test
    void randomSplitRefusesWeightsWithNoMeaning() {
        for (double[] weights : new double[][] {{}, {0, 0}, {2, -1}, {1, Double.NaN}, {1, Double.POSITIVE_INFINITY}}) {
            assertFails("INVALID_PARAMETER_VALUE", "Weights", () -> numbers.randomSplit(weights));
        }
    }

    @Test
    void sampleByKeyHasAFractionForEachKey() {
        PairRdd<Integer, Integer> pairs = numbers.keyBy(n -> n % 4).partitionBy(new HashPartitioner(3));
        PairRdd<Integer, Integer> sample = pairs.sampleByKey(false, Map.of(0, 0.0, 1, 1.0, 2, 0.2, 3, 0.0));
        assertThat(sample.countByKey()).containsOnlyKeys(1, 2).containsEntry(1, 2_500L);
        assertThat(sample.lookup(2)).hasSizeBetween(350, 650).isEqualTo(sample.lookup(2));
        assertThat(sample.partitioner()).isEqualTo(pairs.partitioner());
        assertThat(pairs.sampleByKey(true, Map.of(0, 2.0, 1, 0.0, 2, 0.0, 3, 0.0), 1)
                        .count())
                .isBetween(4_700L, 5_300L);
    }

    @Test
    void sampleByKeyRefusesAFractionThatIsMissingOrImpossible() {
        PairRdd<Integer, Integer> pairs = numbers.keyBy(n -> n % 2);
        assertFails(
                "INVALID_PARAMETER_VALUE",
                "for the key 1",
                () -> pairs.sampleByKey(false, Map.of(0, 0.5)).count());
        assertFails("INVALID_PARAMETER_VALUE", "cannot be 1.5", () -> pairs.sampleByKey(false, Map.of(0, 1.5)));
        assertFails(
                "INVALID_PARAMETER_VALUE",
                "Infinity",
                () -> pairs.sampleByKey(true, Map.of(0, Double.POSITIVE_INFINITY)));
    }
}
