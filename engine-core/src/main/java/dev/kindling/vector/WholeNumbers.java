package dev.kindling.vector;

/** Reads and appends values that are stored as an int or a long, such as integers, dates and intervals, all as longs. */
public final class WholeNumbers {
    private WholeNumbers() {}

    /** The value of a row that is not null. */
    public static long get(Vector flat, int row) {
        return flat instanceof IntVector ints ? ints.get(row) : ((LongVector) flat).get(row);
    }

    /** The vector itself, or a copy of its ints. */
    public static LongVector widen(Vector flat) {
        return flat instanceof IntVector ints
                ? new LongVector(ints.widenInto(new long[flat.size()]), flat.size(), flat.nulls())
                : (LongVector) flat;
    }

    /** The value must fit the builder's storage. */
    public static void append(long value, VectorBuilder out) {
        if (out instanceof IntBuilder ints) {
            ints.append((int) value);
        } else {
            ((LongBuilder) out).append(value);
        }
    }
}
