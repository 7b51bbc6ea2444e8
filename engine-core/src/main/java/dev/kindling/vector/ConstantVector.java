package dev.kindling.vector;

import org.jspecify.annotations.Nullable;

/** One value, or null, for every row. */
public final class ConstantVector extends Vector {
    private final Vector value;

    /** Repeats the first row of {@code value}. */
    public ConstantVector(Vector value, int size) {
        super(size, value.isNull(0) ? Nulls.all(size) : null);
        this.value = value.slice(0, 1).flatten();
    }

    /** A flat vector of one row. */
    public Vector value() {
        return value;
    }

    @Override
    public Storage storage() {
        return value.storage();
    }

    @Override
    public ConstantVector gather(int[] rows, int count) {
        return new ConstantVector(value, count);
    }

    @Override
    public Vector withNulls(long @Nullable [] newNulls) {
        return newNulls == nulls ? this : flatten().withNulls(newNulls);
    }

    @Override
    public VectorBuilder newBuilder(int capacity) {
        return value.newBuilder(capacity);
    }

    @Override
    public long bytes() {
        return value.bytes();
    }

    @Override
    public Vector flatten() {
        return value.gather(new int[size], size);
    }
}
