package dev.kindling.types;

import dev.kindling.error.KindlingException;
import java.util.Locale;

/** A length of time: months, read as {@code Period}, or microseconds, read as {@code Duration}. */
public record IntervalType(Unit start, Unit end) implements DataType {
    /** {@code interval year to month}. */
    public static final IntervalType YEAR_MONTH = new IntervalType(Unit.YEAR, Unit.MONTH);
    /** {@code interval day to second}. */
    public static final IntervalType DAY_TIME = new IntervalType(Unit.DAY, Unit.SECOND);

    /** A field of an interval, from the largest to the smallest. */
    public enum Unit {
        /** Twelve months. */
        YEAR(12),
        /** A month of the calendar, of no fixed length. */
        MONTH(1),
        /** Twenty-four hours. */
        DAY(86_400_000_000L),
        /** Sixty minutes. */
        HOUR(3_600_000_000L),
        /** Sixty seconds. */
        MINUTE(60_000_000L),
        /** A second, with a fraction down to microseconds. */
        SECOND(1_000_000L);

        private final long length;

        Unit(long length) {
            this.length = length;
        }

        /** Months in a year or a month, and microseconds in the other units. */
        public long length() {
            return length;
        }

        boolean countsMonths() {
            return this == YEAR || this == MONTH;
        }
    }

    /** Refuses units that are out of order, or that mix months with days. */
    public IntervalType {
        KindlingException.require(
                start.compareTo(end) <= 0 && start.countsMonths() == end.countsMonths(),
                "An interval runs from a larger unit to a smaller one, within YEAR TO MONTH or DAY TO SECOND.");
    }

    /** Whether it counts months, and not microseconds. */
    public boolean isYearMonth() {
        return start.countsMonths();
    }

    @Override
    public String catalogString() {
        return ("interval " + (start == end ? start.name() : start + " to " + end)).toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return catalogString();
    }
}
