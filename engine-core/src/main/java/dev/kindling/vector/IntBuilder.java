package dev.kindling.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds an {@link IntVector}. */
public final class IntBuilder extends VectorBuilder {
    private int[] values;

    /** An empty builder, with room for {@code capacity} rows before it grows. */
    public IntBuilder(int capacity) {
        super(capacity);
        values = new int[capacity];
    }

    /** Appends a row that is not null. */
    public void append(int value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    public long bytes() {
        return 4L * capacity;
    }

    @Override
    Vector build(long @Nullable [] nullRows) {
        return new IntVector(values, size, nullRows);
    }

    @Override
    void resize(int newCapacity) {
        values = Arrays.copyOf(values, newCapacity);
    }

    @Override
    void copyValue(Vector source, int row) {
        values[size] = ((IntVector) source).values()[row];
    }

    @Override
    void copyValues(Vector source, int from, int to) {
        System.arraycopy(((IntVector) source).values(), from, values, size, to - from);
    }
}
