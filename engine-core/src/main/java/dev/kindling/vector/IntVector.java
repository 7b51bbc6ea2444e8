package dev.kindling.vector;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Values of {@link Storage#INT}. */
public final class IntVector extends Vector {
    private final int[] values;

    /** Wraps the arrays, which must not change afterwards. {@code nulls} may be null if no row is. */
    public IntVector(int[] values, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    /** The array itself, which may be longer than the vector and must not be changed. */
    public int[] values() {
        return values;
    }

    /** Puts the values into {@code wide}, from its start, and returns it. */
    @CanIgnoreReturnValue
    public long[] widenInto(long[] wide) {
        for (int row = 0; row < size; row++) {
            wide[row] = values[row];
        }
        return wide;
    }

    /** The value of a row that is not null. */
    public int get(int row) {
        return values[row];
    }

    @Override
    public Storage storage() {
        return Storage.INT;
    }

    @Override
    public IntVector gather(int[] rows, int count) {
        return gather(rows, count, Nulls.gather(nulls, rows, count));
    }

    @Override
    IntVector gather(int[] rows, int count, long @Nullable [] gatheredNulls) {
        return new IntVector(Rows.gather(values, rows, count), count, gatheredNulls);
    }

    @Override
    public IntVector withNulls(long @Nullable [] newNulls) {
        return new IntVector(values, size, newNulls);
    }

    @Override
    public IntBuilder newBuilder(int capacity) {
        return new IntBuilder(capacity);
    }

    @Override
    public long bytes() {
        return 4L * values.length;
    }
}
