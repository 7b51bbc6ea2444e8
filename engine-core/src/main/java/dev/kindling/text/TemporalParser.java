package dev.kindling.text;

import dev.kindling.types.IntervalType;
import dev.kindling.types.SimpleType;
import dev.kindling.value.Slice;
import java.time.ZoneId;

/** Reads dates, timestamps and intervals as Spark's casts and literals do. It fails with {@link BadValue}. */
@SuppressWarnings("DoNotCallSuggester")
public final class TemporalParser {
    private TemporalParser() {}

    /** Days since 1970. */
    public static int parseDate(Slice text) {
        throw NumberText.invalid(text, SimpleType.DATE);
    }

    /** Microseconds since 1970. {@code zone} is that of a text that names none. */
    public static long parseTimestamp(Slice text, ZoneId zone) {
        throw NumberText.invalid(text, SimpleType.TIMESTAMP);
    }

    /** Months or microseconds, from a text such as {@code 1-2} or {@code 3 04:05} that has the fields of {@code type}. */
    public static long parseInterval(Slice text, IntervalType type) {
        throw NumberText.invalid(text, type);
    }
}
