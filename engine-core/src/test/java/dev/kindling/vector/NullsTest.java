package dev.kindling.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work on whole words against work on single rows. The bitmaps have marks beyond their size, as real ones may. */
class NullsTest {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Sample(long[] nulls, int size, Random random) {
        int[] rowsWhere(boolean isNull) {
            return IntStream.range(0, size)
                    .filter(row -> Nulls.isSet(nulls, row) == isNull)
                    .toArray();
        }
    }

    private static void forEachSample(Consumer<Sample> check) {
        Random random = new Random(1);
        for (int size = 0; size < 200; size++) {
            for (int percent : new int[] {0, 2, 50, 100}) {
                long[] nulls = Nulls.allocate(size + random.nextInt(2) * Long.SIZE);
                for (int row = 0; row < nulls.length * Long.SIZE; row++) {
                    if (row >= size || random.nextInt(100) < percent) {
                        Nulls.set(nulls, row);
                    }
                }
                check.accept(new Sample(nulls, size, random));
            }
        }
    }

    @Test
    void gatheringMarksTheChosenNullsAndNoOthers() {
        forEachSample(sample -> {
            int count = sample.size == 0 ? 0 : sample.random.nextInt(200);
            int[] rows =
                    sample.random.ints(count + 1, 0, Math.max(1, sample.size)).toArray();
            long[] expected = Nulls.allocate(count);
            IntStream.range(0, count)
                    .filter(i -> Nulls.isSet(sample.nulls, rows[i]))
                    .forEach(i -> Nulls.set(expected, i));
            assertThat(Nulls.gather(sample.nulls, rows, count)).isEqualTo(Nulls.unlessEmpty(expected));
        });
    }

    @Test
    void fillingWritesOnlyTheSlotsOfNullRows() {
        forEachSample(sample -> {
            int[] ints = new int[sample.size + 1];
            long[] longs = new long[sample.size + 1];
            Nulls.fill(sample.nulls, sample.size, ints, 7);
            Nulls.fill(sample.nulls, sample.size, longs, 7);
            assertThat(IntStream.range(0, ints.length)
                            .filter(row -> ints[row] == 7)
                            .toArray())
                    .isEqualTo(sample.rowsWhere(true));
            assertThat(longs).isEqualTo(Arrays.stream(ints).asLongStream().toArray());
        });
    }

    @Test
    void copyingShiftsMarksAndKeepsEarlierOnes() {
        forEachSample(sample -> {
            int to = sample.random.nextInt(sample.size + 1);
            int from = sample.random.nextInt(to + 1);
            int at = 1 + sample.random.nextInt(130);
            long[] target = Nulls.allocate(at + to - from);
            Nulls.set(target, at - 1);
            long[] expected = target.clone();
            IntStream.range(from, to)
                    .filter(row -> Nulls.isSet(sample.nulls, row))
                    .forEach(row -> Nulls.set(expected, at + row - from));
            Nulls.copy(sample.nulls, from, to, target, at);
            assertThat(target).isEqualTo(expected);
        });
    }

    @Test
    void theNextNullIsTheFirstWithinTheBounds() {
        forEachSample(sample -> {
            int to = sample.random.nextInt(sample.size + 1);
            int from = sample.random.nextInt(to + 1);
            int expected = IntStream.range(from, to)
                    .filter(row -> Nulls.isSet(sample.nulls, row))
                    .findFirst()
                    .orElse(to);
            assertThat(Nulls.next(sample.nulls, from, to)).isEqualTo(expected);
            assertThat(Nulls.any(sample.nulls, from, to)).isEqualTo(expected < to);
        });
    }

    @Test
    void selectingAndDroppingLeaveThePresentRows() {
        forEachSample(sample -> {
            int[] selected = new int[sample.size];
            int[] left = Rows.range(0, sample.size);
            assertThat(Arrays.copyOf(selected, Nulls.selectPresent(sample.nulls, sample.size, selected)))
                    .isEqualTo(sample.rowsWhere(false));
            assertThat(Arrays.copyOf(left, Nulls.dropFrom(sample.nulls, left, sample.size)))
                    .isEqualTo(sample.rowsWhere(false));
        });
    }

    @Test
    void trueRowsAreNeitherNullNorBeyondTheSize() {
        forEachSample(sample -> {
            byte[] values = new byte[sample.size + sample.random.nextInt(10)];
            for (int row = 0; row < values.length; row++) {
                values[row] = (byte) (row >= sample.size ? 1 : sample.random.nextInt(2));
            }
            BooleanVector vector =
                    new BooleanVector(values, sample.size, sample.random.nextBoolean() ? sample.nulls : null);
            int[] expected = IntStream.range(0, sample.size)
                    .filter(row -> !vector.isNull(row) && vector.get(row))
                    .toArray();
            int[] rows = new int[sample.size];
            assertThat(Arrays.copyOf(rows, vector.selectTrue(rows))).isEqualTo(expected);
            assertThat(BitSet.valueOf(vector.trueRows()).stream().toArray()).isEqualTo(expected);
        });
    }
}
