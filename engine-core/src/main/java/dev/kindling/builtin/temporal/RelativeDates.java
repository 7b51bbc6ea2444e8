package dev.kindling.builtin.temporal;

import com.google.common.collect.ImmutableMap;
import dev.kindling.function.CallSite;
import dev.kindling.value.Slice;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The words, such as {@code today}, that a constant may have in place of a date. In a column they are errors. */
public final class RelativeDates {
    private static final ImmutableMap<String, Function<LocalDateTime, String>> WORDS = ImmutableMap.of(
            "epoch", now -> "1970-01-01 00:00:00Z",
            "now", DateTimeFormatter.ISO_LOCAL_DATE_TIME::format,
            "today", now -> now.toLocalDate().toString(),
            "yesterday", now -> now.toLocalDate().minusDays(1).toString(),
            "tomorrow", now -> now.toLocalDate().plusDays(1).toString());

    private RelativeDates() {}

    public static boolean isWord(String text) {
        return meaningOf(text) != null;
    }

    private static @Nullable Function<LocalDateTime, String> meaningOf(String text) {
        return WORDS.get(text.strip().toLowerCase(Locale.ROOT));
    }

    /** The date and time that a call's first argument stands for, or else that text itself. */
    public static Slice resolve(Slice text, CallSite site) {
        Function<LocalDateTime, String> meaning =
                site.arguments().get(0).constant() == null ? null : meaningOf(text.toString());
        return meaning == null ? text : Slice.of(meaning.apply(LocalDateTime.now(site.zone())));
    }
}
