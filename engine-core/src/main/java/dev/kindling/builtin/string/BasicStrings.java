package dev.kindling.builtin.string;

import dev.kindling.function.Scalar;
import dev.kindling.value.ByteSink;
import dev.kindling.value.CodePoints;
import dev.kindling.value.Slice;
import dev.kindling.value.Words;
import java.util.Locale;

/** Length, case and trimming. */
public final class BasicStrings {
    private BasicStrings() {}

    @Scalar(
            name = {"length", "len", "char_length", "character_length"},
            safe = true,
            doc = "The number of characters of a string, or of bytes of a binary value.",
            example = "length('naïve')",
            result = "5")
    public static int length(Slice text) {
        return CodePoints.count(text);
    }

    @Scalar(
            name = {"length", "len", "char_length", "character_length"},
            signature = "binary -> int",
            safe = true)
    public static int binaryLength(Slice bytes) {
        return bytes.length();
    }

    @Scalar(
            name = {"lower", "lcase"},
            safe = true,
            doc = "A string in lower case.",
            example = "lower('ÉCOLE')",
            result = "école")
    public static void lower(Slice text, ByteSink out) {
        if (!tryFlipAsciiCase(text, 'A', 'Z', out)) {
            out.write(text.toString().toLowerCase(Locale.ROOT));
        }
    }

    @Scalar(
            name = {"upper", "ucase"},
            safe = true,
            doc = "A string in upper case.",
            example = "upper('Straße')",
            result = "STRASSE")
    public static void upper(Slice text, ByteSink out) {
        if (!tryFlipAsciiCase(text, 'a', 'z', out)) {
            out.write(text.toString().toUpperCase(Locale.ROOT));
        }
    }

    /** Changes the case of the letters from {@code first} to {@code last}, eight at a time, if all are ASCII. */
    private static boolean tryFlipAsciiCase(Slice text, char first, char last, ByteSink out) {
        byte[] source = text.bytes();
        byte[] target = out.reserve(text.length());
        int shift = out.size() - text.start();
        long seen = 0;
        for (int at = text.start(); at < text.end(); at += Long.BYTES) {
            int left = text.end() - at;
            long word = left >= Long.BYTES ? Words.get(source, at) : Words.getPartial(source, at, left);
            long inRange =
                    (word + Words.ONES * (0x80 - first)) & ~(word + Words.ONES * (0x7F - last)) & Words.HIGH_BITS;
            Words.set(target, at + shift, word ^ (inRange >>> 2));
            seen |= word;
        }
        if ((seen & Words.HIGH_BITS) != 0) {
            return false;
        }
        out.setSize(text.end() + shift);
        return true;
    }

    @Scalar(
            name = "trim",
            safe = true,
            doc = "A string without its leading and trailing spaces.",
            example = "trim('  fig ')",
            result = "fig")
    public static void trim(Slice text, ByteSink out) {
        int start = text.start();
        int end = text.end();
        while (start < end && text.bytes()[start] == ' ') {
            start++;
        }
        while (start < end && text.bytes()[end - 1] == ' ') {
            end--;
        }
        out.write(text.bytes(), start, end);
    }
}
