package dev.kindling.value;

/** Walks UTF-8 bytes. Bytes that are not UTF-8 never make it fail or leave the value: each counts as one character. */
public final class CodePoints {
    private static final int REPLACEMENT = 0xFFFD;

    private CodePoints() {}

    /** The position after the character at {@code at}. */
    public static int next(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xFF;
        int width = lead < 0xC2 || lead > 0xF4 ? 1 : Integer.numberOfLeadingZeros(~(lead << 24));
        return Math.min(at + width, end);
    }

    /** The character whose bytes run from {@code at} to {@code next}. */
    public static int decode(byte[] bytes, int at, int next) {
        if (next - at == 1) {
            return bytes[at] >= 0 ? bytes[at] : REPLACEMENT;
        }
        int codePoint = bytes[at] & (0x7F >> (next - at));
        for (int i = at + 1; i < next; i++) {
            codePoint = (codePoint << 6) | (bytes[i] & 0x3F);
        }
        return Character.isValidCodePoint(codePoint) ? codePoint : REPLACEMENT;
    }

    public static int count(Slice text) {
        return count(text.bytes(), text.start(), text.end());
    }

    public static int count(byte[] bytes, int start, int end) {
        if (Words.isAscii(bytes, start, end)) {
            return end - start;
        }
        int count = 0;
        for (int at = start; at < end; at = next(bytes, at, end)) {
            count++;
        }
        return count;
    }

    /** The position that is {@code count} characters after {@code at}, or {@code end} if that comes first. */
    public static int skip(byte[] bytes, int at, int end, long count) {
        if (count <= 0 || count >= end - at) {
            return count <= 0 ? at : end;
        }
        if (Words.isAscii(bytes, at, at + (int) count)) {
            return at + (int) count;
        }
        int position = at;
        for (long left = count; left > 0 && position < end; left--) {
            position = next(bytes, position, end);
        }
        return position;
    }

    /** The position that is {@code count} characters before {@code at}, or {@code start} if that comes first. */
    public static int skipBack(byte[] bytes, int start, int at, int count) {
        int position = at;
        for (int left = count; left > 0 && position > start; left--) {
            do {
                position--;
            } while (position > start && (bytes[position] & 0xC0) == 0x80);
        }
        return position;
    }
}
