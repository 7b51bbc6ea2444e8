package dev.kindling.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link BooleanVector}. */
public final class BooleanBuilder extends VectorBuilder {
    private byte[] values;

    /** An empty builder, with room for {@code capacity} rows before it grows. */
    public BooleanBuilder(int capacity) {
        super(capacity);
        values = new byte[capacity];
    }

    /** Appends a row that is not null. */
    public void append(boolean value) {
        reserve(1);
        values[size++] = (byte) (value ? 1 : 0);
    }

    @Override
    public long bytes() {
        return capacity;
    }

    @Override
    Vector build(long @Nullable [] nullRows) {
        return new BooleanVector(values, size, nullRows);
    }

    @Override
    void resize(int newCapacity) {
        values = Arrays.copyOf(values, newCapacity);
    }

    @Override
    void copyValue(Vector source, int row) {
        values[size] = ((BooleanVector) source).values()[row];
    }

    @Override
    void copyValues(Vector source, int from, int to) {
        System.arraycopy(((BooleanVector) source).values(), from, values, size, to - from);
    }
}
