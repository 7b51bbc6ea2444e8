package dev.kindling.source;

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
}
