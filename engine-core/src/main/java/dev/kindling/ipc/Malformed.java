package dev.kindling.ipc;

import dev.kindling.error.BadValue;
import org.jspecify.annotations.Nullable;

/** Refuses bytes that break Arrow's format. */
public final class Malformed {
    private Malformed() {}

    public static BadValue because(String problem) {
        return new BadValue("MALFORMED_ARROW_DATA", "The Arrow data is cut short or corrupt: " + problem);
    }

    public static void unless(boolean valid, String problem) {
        if (!valid) {
            throw because(problem);
        }
    }

    /** Refuses a range that does not lie within {@code size}. */
    public static void unlessWithin(long start, long length, long size) {
        unless(start >= 0 && length >= 0 && size >= start && length <= size - start, "a range lies outside its bounds");
    }

    /** A part of a message that must be there. */
    public static <T> T ifAbsent(@Nullable T part) {
        if (part == null) {
            throw because("a message lacks a part");
        }
        return part;
    }
}
