package dev.kindling.config;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One key that users may set.
 *
 * @param parser gives the typed value of a text, or throws an unchecked exception that says what was expected
 */
public record Setting<T>(String key, Supplier<String> defaultText, Function<String, T> parser, String doc) {
    private static final Pattern AMOUNT = Pattern.compile("(-?\\d{1,18})\\s*([a-z]*)");
    private static final Pattern MASTER = Pattern.compile("local(?:\\[(\\*|\\d+)])?");

    static Setting<Boolean> flag(String key, boolean initial, String doc) {
        return new Setting<>(key, () -> String.valueOf(initial), Setting::parseFlag, doc);
    }

    static Setting<Integer> count(String key, int initial, String doc) {
        return new Setting<>(key, () -> String.valueOf(initial), Setting::parseCount, doc);
    }

    static Setting<Long> size(String key, String initial, String doc) {
        return new Setting<>(key, () -> initial, Setting::parsePositiveSize, doc);
    }

    /** Reads {@code true} or {@code false}, in any case. */
    public static boolean parseFlag(String text) {
        checkArgument(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), "expected true or false");
        return text.equalsIgnoreCase("true");
    }

    /** Reads a whole number from 1 to 1,000,000. */
    public static int parseCount(String text) {
        Integer count = Ints.tryParse(text);
        if (count == null || count < 1 || count > 1_000_000) {
            throw new IllegalArgumentException("expected a whole number from 1 to 1000000");
        }
        return count;
    }

    /** The threads that a master asks for, or nothing if it leaves them to the machine. */
    static OptionalInt parseMaster(String text) {
        Matcher master = MASTER.matcher(text);
        checkArgument(
                master.matches(),
                "expected local, local[N] or local[*]. To run on a cluster, give the builder backend(SparkBackend.of(spark)), from engine-spark");
        String threads = Objects.requireNonNullElse(master.group(1), "1");
        return threads.equals("*") ? OptionalInt.empty() : OptionalInt.of(parseCount(threads));
    }

    static long parseAmount(String text) {
        Long amount = Longs.tryParse(text);
        if (amount == null || amount < 0) {
            throw new IllegalArgumentException("expected a whole number from 0");
        }
        return amount;
    }

    static double parseFactor(String text) {
        Double factor = Doubles.tryParse(text);
        if (factor == null || factor.isNaN() || factor < 0) {
            throw new IllegalArgumentException("expected a number from 0");
        }
        return factor;
    }

    private static long parsePositiveSize(String text) {
        long size = parseSize(text);
        checkArgument(size > 0, "expected a size above zero");
        return size;
    }

    /** Reads a number of bytes, such as {@code 4096} or {@code 64k}. */
    public static long parseSize(String text) {
        Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        String expected = "expected a size such as 4096, 64k, 256m or 2g";
        checkArgument(amount.matches(), expected);
        int shift = switch (amount.group(2)) {
            case "", "b" -> 0;
            case "k", "kb", "kib" -> 10;
            case "m", "mb", "mib" -> 20;
            case "g", "gb", "gib" -> 30;
            case "t", "tb", "tib" -> 40;
            default -> throw new IllegalArgumentException(expected);
        };
        return Math.multiplyExact(Long.parseLong(amount.group(1)), 1L << shift);
    }

    static Duration parseTime(String text) {
        Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        String expected = "expected a time such as 500ms, 30s, 5min or 1h";
        checkArgument(amount.matches() && !text.startsWith("-"), expected);
        ChronoUnit unit = switch (amount.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "", "s" -> ChronoUnit.SECONDS;
            case "m", "min" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> throw new IllegalArgumentException(expected);
        };
        return Duration.ofNanos(
                Duration.of(Long.parseLong(amount.group(1)), unit).toNanos());
    }
}
