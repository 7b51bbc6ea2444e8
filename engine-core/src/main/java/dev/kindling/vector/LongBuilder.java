package dev.kindling.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
    private long[] values;

    /** An empty builder, with room for {@code capacity} rows before it grows. */
    public LongBuilder(int capacity) {
        super(capacity);
        values = new long[capacity];
    }

    /** Appends a row that is not null. */
    public void append(long value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    public long bytes() {
        return 8L * capacity;
    }

    @Override
    Vector build(long @Nullable [] nullRows) {
        return new LongVector(values, size, nullRows);
    }

    @Override
    void resize(int newCapacity) {
        values = Arrays.copyOf(values, newCapacity);
    }

    @Override
    void copyValue(Vector source, int row) {
        values[size] = ((LongVector) source).values()[row];
    }

    @Override
    void copyValues(Vector source, int from, int to) {
        System.arraycopy(((LongVector) source).values(), from, values, size, to - from);
    }
}
