package dev.kindling.vector;

/** Reads and appends values that are stored as an int or a long, such as integers, dates and intervals, all as longs. */
public final class WholeNumbers {
    private WholeNumbers() {}

    public static long get(Vector flat, int row) {
        return flat instanceof IntVector ints ? ints.get(row) : ((LongVector) flat).get(row);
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
