package dev.kindling.builtin.temporal;

import com.google.common.collect.ImmutableSet;
import dev.kindling.function.CallSite;
import dev.kindling.value.Slice;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The words, such as {@code today}, that a constant may have in place of a date. In a column they are errors. */
public final class RelativeDates {
    private static final ImmutableSet<String> MOVING = ImmutableSet.of("now", "today", "yesterday", "tomorrow");

    private RelativeDates() {}

    /** Whether a text is one of the words whose meaning changes with the clock. */
    public static boolean readsClock(String text) {
        return MOVING.contains(text.strip().toLowerCase(Locale.ROOT));
    }

    /** The date and time that a call's first argument stands for, or else that text itself. */
    public static Slice resolve(Slice text, CallSite site) {
        if (text.length() > "yesterday".length() || site.arguments().get(0).constant() == null) {
            return text;
        }
        LocalDateTime now = LocalDateTime.now(site.zone());
        return Slice.of(
                switch (text.toString().strip().toLowerCase(Locale.ROOT)) {
                    case "epoch" -> "1970-01-01 00:00:00Z";
                    case "now" -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(now);
                    case "today" -> now.toLocalDate().toString();
                    case "yesterday" -> now.toLocalDate().minusDays(1).toString();
                    case "tomorrow" -> now.toLocalDate().plusDays(1).toString();
                    default -> text.toString();
                });
    }
}
