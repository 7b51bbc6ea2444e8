package dev.kindling.source;

import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.value.Int128;
import dev.kindling.vector.DecimalVector;
import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Vector;
import java.util.Map;

/**
 * Estimates of a table's contents.
 *
 * @param columns by name; a column of which nothing is known is left out
 */
public record Statistics(double rows, Map<String, Column> columns) {
    /**
     * Estimates of one column. NaN stands for unknown.
     *
     * @param min the least value of a number, in days of a date, or in microseconds of a timestamp
     * @param distinct the number of different values
     * @param nulls the number of null rows
     */
    public record Column(double min, double max, double distinct, double nulls) {}

    /** A value of a flat vector in the units of {@link Column#min}, or NaN if its type has none. */
    public static double numberOf(Vector values, int row, DataType type) {
        if (values instanceof IntVector ints) {
            return ints.get(row);
        } else if (values instanceof LongVector longs) {
            return (double) longs.get(row);
        } else if (values instanceof DecimalVector decimals) {
            int scale = ((DecimalType) type).scale();
            return decimals.highs() == null && scale <= DecimalType.MAX_LONG_DIGITS
                    ? (double) decimals.lows()[row] / (double) Int128.powerOfTen(scale)
                    : decimals.get(row, scale).doubleValue();
        }
        return values instanceof DoubleVector doubles ? doubles.get(row) : Double.NaN;
    }
}
