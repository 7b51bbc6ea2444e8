package dev.kindling.builtin.random;

import dev.kindling.function.CallSite;
import dev.kindling.function.Context;
import dev.kindling.function.Scalar;
import dev.kindling.value.Words;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Random numbers. A seed and a partition fix the sequence, so a task that is repeated draws the same numbers. The
 * analyzer gives a seed to a call that has none.
 */
public final class RandomNumbers {
    private RandomNumbers() {}

    /** One task's sequence. */
    public static final class Sequence {
        private final int partition;
        private @Nullable SplittableRandom random;

        public Sequence(CallSite site) {
            partition = site.partition();
        }

        private SplittableRandom from(long seed) {
            if (random == null) {
                random = new SplittableRandom(Words.mix(seed) + partition);
            }
            return random;
        }
    }

    @Scalar(
            name = {"rand", "random"},
            safe = true,
            deterministic = false,
            doc = "A random number from 0 up to 1. The same seed gives the same numbers.",
            example = "rand(7) < 1",
            result = "true")
    public static double uniform(long seed, @Context Sequence sequence) {
        return sequence.from(seed).nextDouble();
    }

    @Scalar(
            name = "randn",
            safe = true,
            deterministic = false,
            doc = "A random number from the standard normal distribution.",
            example = "randn(7) < 100",
            result = "true")
    public static double normal(long seed, @Context Sequence sequence) {
        return sequence.from(seed).nextGaussian();
    }

    @Scalar(
            name = "spark_partition_id",
            safe = true,
            deterministic = false,
            doc = "The partition that a row is in.",
            example = "spark_partition_id()",
            result = "0")
    public static int partitionId(CallSite site) {
        return site.partition();
    }
}
