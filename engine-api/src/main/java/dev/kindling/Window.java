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

    public static WindowSpec partitionBy(Column... keys) {
        return WindowSpec.WHOLE.partitionBy(keys);
    }

    public static WindowSpec partitionBy(String first, String... rest) {
        return WindowSpec.WHOLE.partitionBy(first, rest);
    }

    public static WindowSpec orderBy(Column... keys) {
        return WindowSpec.WHOLE.orderBy(keys);
    }

    public static WindowSpec orderBy(String first, String... rest) {
        return WindowSpec.WHOLE.orderBy(first, rest);
    }

    public static WindowSpec rowsBetween(long start, long end) {
        return WindowSpec.WHOLE.rowsBetween(start, end);
    }

    public static WindowSpec rangeBetween(long start, long end) {
        return WindowSpec.WHOLE.rangeBetween(start, end);
    }
}
