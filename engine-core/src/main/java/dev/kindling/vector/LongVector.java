package dev.kindling.vector;

import org.jspecify.annotations.Nullable;

/** Values of {@link Storage#LONG}. */
public final class LongVector extends Vector {
    private final long[] values;

    /** Wraps the arrays, which must not change afterwards. {@code nulls} may be null if no row is. */
    public LongVector(long[] values, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    /** The array itself, which may be longer than the vector and must not be changed. */
    public long[] values() {
        return values;
    }

    /** The value of a row that is not null. */
    public long get(int row) {
        return values[row];
    }

    @Override
    public Storage storage() {
        return Storage.LONG;
    }

    @Override
    public LongVector gather(int[] rows, int count) {
        return gather(rows, count, Nulls.gather(nulls, rows, count));
    }

    @Override
    LongVector gather(int[] rows, int count, long @Nullable [] gatheredNulls) {
        return new LongVector(Rows.gather(values, rows, count), count, gatheredNulls);
    }

    @Override
    public LongVector withNulls(long @Nullable [] newNulls) {
        return new LongVector(values, size, newNulls);
    }

    @Override
    public LongBuilder newBuilder(int capacity) {
        return new LongBuilder(capacity);
    }

    @Override
    public long bytes() {
        return 8L * values.length;
    }
}
