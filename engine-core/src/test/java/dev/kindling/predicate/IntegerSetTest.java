package dev.kindling.predicate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.types.SimpleType;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IntegerSetTest {
    private static ColumnPredicate bound(ColumnPredicate.Kind kind, long value) {
        return new ColumnPredicate("c", SimpleType.LONG, kind, new LongVector(new long[] {value}, 1, null));
    }

    @Test
    void rangesOfIntsAreRightAtAndBeyondBothEnds() {
        long[] bounds = LongStream.of(Long.MIN_VALUE, Integer.MIN_VALUE, 0, Integer.MAX_VALUE, 1L << Integer.SIZE)
                .flatMap(edge -> LongStream.of(edge - 1, edge, edge + 1))
                .toArray();
        int[] values = Arrays.stream(bounds).mapToInt(bound -> (int) bound).toArray();
        for (long low : bounds) {
            for (long high : bounds) {
                IntegerSet set = requireNonNull(IntegerSet.of(List.of(
                        bound(ColumnPredicate.Kind.GREATER_OR_EQUAL, low), bound(ColumnPredicate.Kind.LESS, high))));
                int[] rows = new int[values.length];
                assertThat(Arrays.copyOf(rows, set.select(new IntVector(values, values.length, null), rows)))
                        .as("from %s up to %s", low, high)
                        .isEqualTo(IntStream.range(0, values.length)
                                .filter(row -> values[row] >= low && values[row] < high)
                                .toArray());
            }
        }
    }
}
