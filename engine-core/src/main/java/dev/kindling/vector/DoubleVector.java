package dev.kindling.vector;

import org.jspecify.annotations.Nullable;

/** Doubles, or floats widened to doubles. */
public final class DoubleVector extends Vector {
    private final double[] values;

    /** Wraps the arrays, which must not change afterwards. {@code nulls} may be null if no row is. */
    public DoubleVector(double[] values, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    /** The array itself, which may be longer than the vector and must not be changed. */
    public double[] values() {
        return values;
    }

    /** The value of a row that is not null. */
    public double get(int row) {
        return values[row];
    }

    @Override
    public Storage storage() {
        return Storage.DOUBLE;
    }

    @Override
    public DoubleVector gather(int[] rows, int count) {
        return gather(rows, count, Nulls.gather(nulls, rows, count));
    }

    @Override
    DoubleVector gather(int[] rows, int count, long @Nullable [] gatheredNulls) {
        double[] gathered = new double[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return new DoubleVector(gathered, count, gatheredNulls);
    }

    @Override
    public DoubleVector withNulls(long @Nullable [] newNulls) {
        return new DoubleVector(values, size, newNulls);
    }

    @Override
    public DoubleBuilder newBuilder(int capacity) {
        return new DoubleBuilder(capacity);
    }

    @Override
    public long bytes() {
        return 8L * values.length;
    }
}
