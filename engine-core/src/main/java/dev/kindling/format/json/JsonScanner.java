package dev.kindling.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.error.KindlingException;
import dev.kindling.format.text.TextInput;
import dev.kindling.text.Digits;
import dev.kindling.text.NumberText;
import dev.kindling.text.json.JsonOptions;
import dev.kindling.value.ByteSink;
import dev.kindling.value.Words;
import java.util.List;

/**
 * A cursor over JSON text in a chunk. It checks the grammar, and gives strings and numbers as ranges of the chunk. The
 * zeros after the chunk's text fit nowhere in the grammar, so no loop has to look for its end.
 */
final class JsonScanner {
    static final int DEEPEST = 200;

    /** The text does not go on as JSON must. It has no stack trace, as the end of each chunk throws one. */
    static final class Broken extends RuntimeException {
        final int at;
        final String expected;

        Broken(int at, String expected) {
            super(expected, null, false, false);
            this.at = at;
            this.expected = expected;
        }
    }

    private static final List<String> NON_FINITE = List.of("NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF");
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final long NULL = Words.getPartial("null".getBytes(UTF_8), 0, 4);

    private final TextInput input;
    private final JsonOptions options;
    private final boolean spansLines;
    private final boolean allowsComments;

    byte[] bytes;
    int at;

    /** The range of the last string, without its quotes, or of the last other scalar. */
    int start;

    int end;
    boolean hasEscapes;
    private int depth;

    JsonScanner(TextInput input, JsonOptions options, boolean spansLines) {
        this.input = input;
        this.options = options;
        this.spansLines = spansLines;
        allowsComments = options.allows(JsonReadFeature.ALLOW_JAVA_COMMENTS);
        bytes = input.bytes();
    }

    /** Goes to the input's position, outside any value. */
    void reset() {
        bytes = input.bytes();
        at = input.position();
        depth = 0;
    }

    /** The first byte of the next token. */
    byte peek() {
        byte found = bytes[at];
        return found > ' ' && found != '/' ? found : skipBlanks();
    }

    private byte skipBlanks() {
        while (true) {
            byte found = bytes[at];
            if (found == ' ' || found == '\t' || (spansLines && TextInput.isLineBreak(found))) {
                at++;
            } else if (found == '/' && allowsComments) {
                skipComment();
            } else {
                return found;
            }
        }
    }

    private void skipComment() {
        if (bytes[at + 1] == '/') {
            at = input.lineEnd(at);
            return;
        } else if (bytes[at + 1] != '*') {
            throw new Broken(at, "a comment");
        }
        for (at += 2; bytes[at] != '*' || bytes[at + 1] != '/'; at++) {
            if (at >= input.limit() || (!spansLines && TextInput.isLineBreak(bytes[at]))) {
                throw new Broken(at, "the end of the comment");
            }
        }
        at += 2;
    }

    /** Enters the object or array at the cursor. Returns false if it is empty, and has been left again. */
    boolean enter(char close) {
        if (++depth > DEEPEST) {
            throw new KindlingException(
                    "VALUE_TOO_LARGE",
                    input.file().data().path() + ", line "
                            + input.file().placeOf(input.offsetOf(at)).line() + ": values are nested more than "
                            + DEEPEST + " deep.");
        }
        at++;
        return peek() != close || hasMore(close);
    }

    /** Passes a comma, or else the closing bracket. */
    boolean hasMore(char close) {
        byte found = bytes[at] == ',' ? (byte) ',' : peek();
        if (found == ',') {
            at++;
            return true;
        } else if (found != close) {
            throw new Broken(at, "',' or '" + close + "'");
        }
        at++;
        depth--;
        return false;
    }

    /** Reads a key, without the colon after it. */
    void readKey() {
        if (startsString(peek())) {
            readString();
            return;
        }
        start = at;
        while (bytes[at] < 0 || bytes[at] == '_' || bytes[at] == '$' || Character.isLetterOrDigit(bytes[at])) {
            at++;
        }
        if (at == start || !options.allows(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)) {
            throw new Broken(start, "a key in quotes");
        }
        end = at;
        hasEscapes = false;
    }

    void passColon() {
        if (peek() != ':') {
            throw new Broken(at, "':'");
        }
        at++;
    }

    boolean startsString(byte first) {
        return first == '"' || (first == '\'' && options.allows(JsonReadFeature.ALLOW_SINGLE_QUOTES));
    }

    void readString() {
        byte quote = bytes[at];
        start = at + 1;
        hasEscapes = false;
        int stop = nextSpecial(bytes, start, quote);
        while (bytes[stop] != quote) {
            stop = nextSpecial(bytes, passSpecial(stop), quote);
        }
        end = stop;
        at = stop + 1;
    }

    /** The next quote, backslash or control character. A borrow may mark bytes wrongly, but only after the first. */
    static int nextSpecial(byte[] bytes, int from, byte quote) {
        for (int word = from; ; word += Long.BYTES) {
            long text = Words.get(bytes, word);
            long below = ((text ^ (Words.ONES * quote)) - Words.ONES)
                    | ((text ^ (Words.ONES * '\\')) - Words.ONES)
                    | (text - Words.ONES * ' ');
            long marks = below & ~text & Words.HIGH_BITS;
            if (marks != 0) {
                return word + Words.firstMarked(marks);
            }
        }
    }

    private int passSpecial(int special) {
        boolean isEscape = bytes[special] == '\\';
        int last = isEscape ? special + 1 : special;
        if (last >= input.limit()
                || (!spansLines && TextInput.isLineBreak(bytes[last]))
                || (!isEscape && !options.allows(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS))) {
            throw new Broken(last, "the string's closing quote");
        }
        hasEscapes |= isEscape;
        boolean isValid = !isEscape
                || (bytes[last] == 'u'
                        ? unitAt(bytes, special) >= 0
                        : ESCAPES.indexOf(bytes[last]) >= 0
                                || startsString(bytes[last])
                                || options.allows(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER));
        if (!isValid) {
            throw new Broken(special, "an escape such as \\n or \\\\");
        }
        return last + 1;
    }

    /** The UTF-16 unit that the escape at a position stands for, or a negative number. */
    private static int unitAt(byte[] text, int backslash) {
        int unit = text[backslash] == '\\' && text[backslash + 1] == 'u' ? 0 : -1;
        for (int digit = backslash + 2; digit < backslash + 6; digit++) {
            unit = (unit << 4) | Character.digit(text[digit], 16);
        }
        return unit;
    }

    /** Writes the last string without its escapes. Half a surrogate pair is no character, and cannot be kept. */
    boolean unescape(ByteSink out) {
        int from = start;
        while (from < end) {
            if (bytes[from] != '\\') {
                out.writeByte(bytes[from++]);
            } else if (bytes[from + 1] != 'u') {
                int known = ESCAPES.indexOf(bytes[from + 1]);
                out.writeByte(known >= 0 ? ESCAPED.charAt(known) : bytes[from + 1]);
                from += 2;
            } else {
                char unit = (char) unitAt(bytes, from);
                int next = unitAt(bytes, from + 6);
                boolean isPair = next >= 0 && Character.isSurrogatePair(unit, (char) next);
                if (!isPair && Character.isSurrogate(unit)) {
                    return false;
                }
                out.writeCodePoint(isPair ? Character.toCodePoint(unit, (char) next) : unit);
                from += isPair ? 12 : 6;
            }
        }
        return true;
    }

    /** Passes {@code null}, if that comes next. */
    boolean passNull() {
        if (peek() != 'n' || !isNullAt(bytes, at)) {
            return false;
        }
        at += 4;
        return true;
    }

    static boolean isNullAt(byte[] bytes, int at) {
        return Words.getPartial(bytes, at, 4) == NULL;
    }

    /** Where the {@code true} or {@code false} at a position ends, or -1 if there is neither. */
    static int truthEnd(byte[] bytes, int at) {
        int length = 4 + (~bytes[at] >> 4 & 1); // That bit tells f from t.
        long expected = NumberText.TRUE + (length - 4) * (NumberText.FALSE - NumberText.TRUE);
        return Words.getPartial(bytes, at, length) == expected ? at + length : -1;
    }

    boolean isAtDeepest() {
        return depth == DEEPEST;
    }

    /** Reads a number or a truth value, and returns whether it is a number. */
    @CanIgnoreReturnValue
    boolean readBare() {
        start = at;
        hasEscapes = false;
        if (bytes[at] > 'a') {
            end = truthEnd(bytes, at);
            if (end < 0) {
                throw new Broken(at, "a value");
            }
            at = end;
            return false;
        }
        at = numberEnd();
        end = at;
        if (at >= input.limit()) {
            throw new Broken(at, "the rest of the record");
        }
        return true;
    }

    private int numberEnd() {
        int first = bytes[at] == '-' ? at + 1 : at;
        int last = Digits.skip(bytes, first);
        if (last == first) {
            return nonFiniteEnd();
        } else if (bytes[first] == '0'
                && last > first + 1
                && !options.allows(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)) {
            throw new Broken(at, "a number without leading zeros");
        }
        if (bytes[last] == '.') {
            last = digitsEnd(last + 1);
        }
        if ((bytes[last] | ' ') == 'e') {
            last = digitsEnd(last + (bytes[last + 1] == '+' || bytes[last + 1] == '-' ? 2 : 1));
        }
        return last;
    }

    private int digitsEnd(int first) {
        int last = Digits.skip(bytes, first);
        if (last == first) {
            throw new Broken(first, "a digit");
        }
        return last;
    }

    private int nonFiniteEnd() {
        for (String word : NON_FINITE) {
            if (new String(bytes, at, word.length(), UTF_8).equals(word)
                    && options.allows(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)) {
                return at + word.length();
            }
        }
        throw new Broken(at, "a value");
    }

    void skipValue() {
        byte first = peek();
        if (startsString(first)) {
            readString();
        } else if (first == '{') {
            for (boolean more = enter('}'); more; more = hasMore('}')) {
                readKey();
                passColon();
                skipValue();
            }
        } else if (first == '[') {
            for (boolean more = enter(']'); more; more = hasMore(']')) {
                skipValue();
            }
        } else if (!passNull()) {
            readBare();
        }
    }

    /** Writes the value that was just passed, from {@code from} on, without its blanks and comments. */
    void copyCompact(int from, ByteSink out) {
        int to = at;
        at = from;
        while (at < to) {
            boolean isString = startsString(peek());
            int token = at;
            if (isString) {
                readString();
            } else {
                at++;
            }
            out.write(bytes, token, at);
        }
    }
}
