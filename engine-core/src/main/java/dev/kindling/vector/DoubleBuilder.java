package dev.kindling.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link DoubleVector}. */
public final class DoubleBuilder extends VectorBuilder {
    private double[] values;

    /** An empty builder, with room for {@code capacity} rows before it grows. */
    public DoubleBuilder(int capacity) {
        super(capacity);
        values = new double[capacity];
    }

    /** Appends a row that is not null. */
    public void append(double value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    public long bytes() {
        return 8L * capacity;
    }

    @Override
    Vector build(long @Nullable [] nullRows) {
        return new DoubleVector(values, size, nullRows);
    }

    @Override
    void resize(int newCapacity) {
        values = Arrays.copyOf(values, newCapacity);
    }

    @Override
    void copyValue(Vector source, int row) {
        values[size] = ((DoubleVector) source).values()[row];
    }

    @Override
    void copyValues(Vector source, int from, int to) {
        System.arraycopy(((DoubleVector) source).values(), from, values, size, to - from);
    }
}
