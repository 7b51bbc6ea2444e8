package dev.kindling.plan;

import com.google.common.collect.ImmutableMap;
import dev.kindling.types.SimpleType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The words, such as {@code today}, that may be written in place of a date. In a column they are errors, so they are read before
 * any rule has put a constant column's value in its place.
 */
public final class RelativeDates {
    private static final ImmutableMap<String, Function<LocalDateTime, String>> WORDS = ImmutableMap.of(
            "epoch", now -> "1970-01-01 00:00:00Z",
            "now", DateTimeFormatter.ISO_LOCAL_DATE_TIME::format,
            "today", now -> now.toLocalDate().toString(),
            "yesterday", now -> now.toLocalDate().minusDays(1).toString(),
            "tomorrow", now -> now.toLocalDate().plusDays(1).toString());

    private RelativeDates() {}

    /** A conversion of such a word with the text that it stands for in its place, or else the node itself. */
    public static Expression resolve(Expression node, Instant now, Supplier<ZoneId> zone) {
        if (!(converts(node)
                && node.children().get(0) instanceof Literal word
                && word.value() instanceof String text)) {
            return node;
        }
        Function<LocalDateTime, String> meaning = WORDS.get(text.strip().toLowerCase(Locale.ROOT));
        if (meaning == null) {
            return node;
        }
        Literal meant = Literal.of(meaning.apply(LocalDateTime.ofInstant(now, zone.get())), word.type());
        return node.withChildren(List.of(new Literal(meant.vector(), word.type(), false, new Origin(text, true))));
    }

    /** A cast to a date or a timestamp, or a call such as {@code to_date} that has no pattern. */
    private static boolean converts(Expression node) {
        boolean isConversion = node instanceof Cast
                || (node instanceof Call call
                        && !call.isUsers()
                        && call.arguments().size() == 1);
        return isConversion
                && (node.type() == SimpleType.DATE
                        || node.type() == SimpleType.TIMESTAMP
                        || node.type() == SimpleType.TIMESTAMP_NTZ);
    }
}
