package dev.kindling;

/**
 * Begins a window for {@link Column#over}.
 *
 * <pre>{@code
 * row_number().over(Window.partitionBy("customer").orderBy(col("placed").desc()))
 * }</pre>
 */
public final class Window {
    private Window() {}

    /** The bound at the start of the partition. */
    public static long unboundedPreceding() {
        return Long.MIN_VALUE;
    }

    /** The bound at the end of the partition. */
    public static long unboundedFollowing() {
        return Long.MAX_VALUE;
    }

    /** The bound at the current row. */
    public static long currentRow() {
        return 0;
    }

    /** Computes apart for each value of these keys. */
    public static WindowSpec partitionBy(Column... keys) {
        return WindowSpec.WHOLE.partitionBy(keys);
    }

    /** Computes apart for each value of the named columns. */
    public static WindowSpec partitionBy(String first, String... rest) {
        return WindowSpec.WHOLE.partitionBy(first, rest);
    }

    /** Orders each partition's rows by these keys. */
    public static WindowSpec orderBy(Column... keys) {
        return WindowSpec.WHOLE.orderBy(keys);
    }

    /** Orders each partition's rows by the named columns, ascending. */
    public static WindowSpec orderBy(String first, String... rest) {
        return WindowSpec.WHOLE.orderBy(first, rest);
    }

    /** A frame of the rows at these offsets from the current one, both ends included. */
    public static WindowSpec rowsBetween(long start, long end) {
        return WindowSpec.WHOLE.rowsBetween(start, end);
    }

    /** A frame of the rows whose order key is within these offsets of the current row's. */
    public static WindowSpec rangeBetween(long start, long end) {
        return WindowSpec.WHOLE.rangeBetween(start, end);
    }
}
