package dev.kindling.builtin.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LogarithmTest {
    private static boolean differs(double value) {
        return Double.compare(Logarithm.of(value), StrictMath.log(value)) != 0;
    }

    @Test
    void equalsStrictMathForEveryLeadingFraction() {
        Random random = new Random(1);
        for (long exponent : new long[] {1, 1022, 1023, 1024, 1040, 2046}) {
            assertThat(LongStream.range(0, 1 << 20)
                            .mapToDouble(leading ->
                                    Double.longBitsToDouble(exponent << 52 | leading << 32 | random.nextLong() >>> 32))
                            .filter(LogarithmTest::differs)
                            .findAny())
                    .isEmpty();
        }
    }

    @Test
    void equalsStrictMathForAnyBitsAndForWholeNumbers() {
        assertThat(new Random(1)
                        .longs(1_000_000)
                        .mapToDouble(Double::longBitsToDouble)
                        .filter(LogarithmTest::differs)
                        .findAny())
                .isEmpty();
        assertThat(IntStream.range(-1, 100_000)
                        .asDoubleStream()
                        .filter(LogarithmTest::differs)
                        .findAny())
                .isEmpty();
    }
}
