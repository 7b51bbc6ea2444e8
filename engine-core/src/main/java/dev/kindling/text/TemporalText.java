package dev.kindling.text;

import dev.kindling.types.IntervalType;
import dev.kindling.value.ByteSink;
import dev.kindling.vector.Micros;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumSet;

/** Writes dates, timestamps and intervals. */
public final class TemporalText {
    private TemporalText() {}

    public static void writeDate(long epochDay, ByteSink out) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.writeByte(date.getYear() < 0 ? '-' : '+');
        }
        NumberText.writePadded(Math.abs(date.getYear()), 4, out);
        out.writeByte('-');
        NumberText.writePadded(date.getMonthValue(), 2, out);
        out.writeByte('-');
        NumberText.writePadded(date.getDayOfMonth(), 2, out);
    }

    public static void writeTimestamp(long micros, ZoneId zone, ByteSink out) {
        long offset = zone.getRules().getOffset(Micros.toInstant(micros)).getTotalSeconds() * Micros.PER_SECOND;
        long sinceMidnight = Math.floorMod(micros, Micros.PER_DAY) + offset;
        writeDate(Math.floorDiv(micros, Micros.PER_DAY) + Math.floorDiv(sinceMidnight, Micros.PER_DAY), out);
        out.writeByte(' ');
        writeUnits(Math.floorMod(sinceMidnight, Micros.PER_DAY), IntervalType.Unit.HOUR, IntervalType.Unit.SECOND, out);
    }

    /** Writes a value such as {@code INTERVAL '1 02:30' DAY TO MINUTE}. */
    public static void writeInterval(long value, IntervalType type, ByteSink out) {
        out.write(value < 0 ? "INTERVAL '-" : "INTERVAL '");
        writeUnits(Math.abs(value), type.start(), type.end(), out);
        out.write("'" + type.sql().substring("INTERVAL".length()));
    }

    /** {@code magnitude} is unsigned, since the least long has no positive twin. */
    private static void writeUnits(long magnitude, IntervalType.Unit first, IntervalType.Unit last, ByteSink out) {
        long rest = magnitude;
        for (IntervalType.Unit unit : EnumSet.range(first, last)) {
            if (unit != first) {
                out.writeByte(unit == IntervalType.Unit.MONTH ? '-' : unit == IntervalType.Unit.HOUR ? ' ' : ':');
            }
            int digits = unit.compareTo(IntervalType.Unit.HOUR) >= 0 ? 2 : 1;
            NumberText.writePadded(Long.divideUnsigned(rest, unit.length()), digits, out);
            rest = Long.remainderUnsigned(rest, unit.length());
        }
        if (last == IntervalType.Unit.SECOND && rest != 0) {
            int digits = 6;
            for (; rest % 10 == 0; rest /= 10) {
                digits--;
            }
            out.writeByte('.');
            NumberText.writePadded(rest, digits, out);
        }
    }
}
