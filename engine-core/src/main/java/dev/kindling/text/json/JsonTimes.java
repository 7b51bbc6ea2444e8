package dev.kindling.text.json;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kindling.error.BadValue;
import dev.kindling.text.DatePattern;
import dev.kindling.text.Days;
import dev.kindling.text.TemporalParser;
import dev.kindling.text.ZoneClock;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.value.ByteSink;
import dev.kindling.value.Slice;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Dates and timestamps as JSON strings. Without a pattern they are written in ISO 8601, and read as a cast reads them. */
final class JsonTimes {
    private record Format(String option, String standard) {}

    private static final ImmutableMap<DataType, Format> FORMATS = ImmutableMap.of(
            SimpleType.DATE, new Format("dateFormat", "yyyy-MM-dd"),
            SimpleType.TIMESTAMP, new Format("timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX"),
            SimpleType.TIMESTAMP_NTZ, new Format("timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSS"));

    private final Map<DataType, DatePattern> patterns = new HashMap<>();
    private final ZoneClock zoned;
    private final ZoneClock unzoned = new ZoneClock(ZoneOffset.UTC);

    private JsonTimes(JsonOptions options, boolean writes) {
        zoned = new ZoneClock(options.zone());
        try {
            FORMATS.forEach((type, format) -> {
                Optional<String> given = options.text(format.option());
                if (writes) {
                    patterns.put(type, DatePattern.forWriting(given.orElse(format.standard())));
                } else {
                    given.ifPresent(text -> patterns.put(type, DatePattern.forReading(text)));
                }
            });
        } catch (BadValue e) {
            throw e.in("the JSON options");
        }
    }

    static JsonTimes forWriting(JsonOptions options) {
        return new JsonTimes(options, true);
    }

    static JsonTimes forReading(JsonOptions options) {
        return new JsonTimes(options, false);
    }

    static boolean covers(DataType type) {
        return FORMATS.containsKey(type);
    }

    void write(long value, DataType type, ByteSink out) {
        long instant = type == SimpleType.DATE ? Days.toClock(value, 0) : value;
        requireNonNull(patterns.get(type)).write(instant, type == SimpleType.TIMESTAMP ? zoned : unzoned, out);
    }

    long parse(String value, DataType type) {
        Slice text = Slice.of(value);
        DatePattern pattern = patterns.get(type);
        if (type == SimpleType.DATE) {
            return pattern == null ? TemporalParser.parseDate(text) : Days.ofClock(pattern.read(text, unzoned));
        } else if (type == SimpleType.TIMESTAMP) {
            return pattern == null ? TemporalParser.parseTimestamp(text, zoned) : pattern.read(text, zoned);
        }
        return pattern == null ? TemporalParser.parseClock(text) : pattern.readClock(text);
    }
}
