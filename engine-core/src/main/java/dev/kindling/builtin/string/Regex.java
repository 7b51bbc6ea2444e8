package dev.kindling.builtin.string;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindling.error.BadValue;
import dev.kindling.error.KindlingException;
import dev.kindling.value.ByteSink;
import dev.kindling.value.Slice;
import dev.kindling.vector.BytesBuilder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Java regular expression with its matcher. ASCII text is matched in place, and only other text is decoded. */
public final class Regex {
    /** The text being searched. It notices a cancelled job, which a pattern that backtracks without end would not. */
    private static final class Subject implements CharSequence {
        private static final int READS_BETWEEN_CHECKS = 1 << 20;

        private byte[] bytes = new byte[0];
        private int start;
        private int length;

        /** Null while the bytes are all ASCII, and so are the characters. */
        private @Nullable String decoded;

        private int reads;

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            if (++reads % READS_BETWEEN_CHECKS == 0 && Thread.currentThread().isInterrupted()) {
                throw new KindlingException(
                        "JOB_CANCELLED", "The job was cancelled while it matched a regular expression.");
            }
            return decoded != null ? decoded.charAt(index) : (char) bytes[start + index];
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return toString().substring(from, to);
        }

        @Override
        public String toString() {
            return decoded != null ? decoded : new String(bytes, start, length, UTF_8);
        }
    }

    private final Pattern pattern;
    private final Matcher matcher;
    private final Subject subject = new Subject();

    /** Text that every match starts with, which is found much faster than the matcher would. */
    private final Slice prefix;

    private boolean exhausted;

    private Regex(String regex) {
        pattern = compile(regex);
        matcher = pattern.matcher("");
        prefix = Slice.of(prefixOf(regex));
    }

    public static Regex of(Slice regex) {
        return new Regex(regex.toString());
    }

    public static Pattern compile(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new BadValue(
                    "INVALID_PARAMETER_VALUE", "'" + regex + "' is not a regular expression: " + e.getDescription());
        }
    }

    private static String prefixOf(String regex) {
        int start = regex.startsWith("^") ? 1 : 0;
        int end = start;
        while (end < regex.length() && regex.charAt(end) < 0x80 && "\\^$.|?*+()[]{}".indexOf(regex.charAt(end)) < 0) {
            end++;
        }
        // The last character may turn out to be optional, even after an empty quotation.
        boolean mayBeOptional =
                end < regex.length() && ("?*{".indexOf(regex.charAt(end)) >= 0 || regex.startsWith("\\Q", end));
        return regex.contains("|") ? "" : regex.substring(start, Math.max(start, mayBeOptional ? end - 1 : end));
    }

    /** Starts on a text, which must stay as it is while it is searched. */
    void reset(Slice text) {
        subject.decoded = text.isAscii() ? null : text.toString();
        subject.bytes = text.bytes();
        subject.start = text.start();
        subject.length = subject.decoded != null ? subject.decoded.length() : text.length();
        matcher.reset(subject);
        exhausted = text.indexOf(prefix, 0) < 0;
    }

    /** The length of the text in UTF-16 units, in which all offsets here count. */
    int length() {
        return subject.length;
    }

    void skipTo(int offset) {
        matcher.region(offset, length());
    }

    boolean find() {
        try {
            return !exhausted && matcher.find();
        } catch (StackOverflowError e) {
            throw new BadValue(
                    "INVALID_PARAMETER_VALUE",
                    "The regular expression '" + pattern + "' repeats a group too often for this text",
                    "Use a character class or a possessive quantifier.");
        }
    }

    int start() {
        return matcher.start();
    }

    /** The number of characters before the match. */
    int charactersBefore() {
        return subject.decoded != null ? subject.decoded.codePointCount(0, start()) : start();
    }

    int end() {
        return matcher.end();
    }

    void checkGroup(int group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw new BadValue(
                    "INVALID_PARAMETER_VALUE",
                    "There is no group " + group + " in '" + pattern + "', whose groups run from 0 to "
                            + matcher.groupCount());
        }
    }

    int groupCount() {
        return matcher.groupCount();
    }

    /** A group that took no part in the match is empty. */
    void writeGroup(int group, ByteSink out) {
        write(matcher.start(group), matcher.end(group), out);
    }

    void writeGroup(String name, ByteSink out) {
        try {
            write(matcher.start(name), matcher.end(name), out);
        } catch (IllegalArgumentException e) {
            throw new BadValue("INVALID_REGEXP_REPLACE", "There is no group named '" + name + "' in '" + pattern + "'");
        }
    }

    void write(int from, int to, ByteSink out) {
        if (from < to && subject.decoded != null) {
            out.write(subject.decoded.substring(from, to));
        } else if (from < to) {
            out.write(subject.bytes, subject.start + from, subject.start + to);
        }
    }

    /** Appends at most {@code limit} parts. An empty match at the start parts nothing. */
    void split(Slice text, int limit, BytesBuilder parts) {
        reset(text);
        int from = 0;
        int left = limit;
        while (left > 1 && find()) {
            if (end() > 0) {
                appendPart(from, start(), parts);
                from = end();
                left--;
            }
        }
        appendPart(from, length(), parts);
    }

    private void appendPart(int from, int to, BytesBuilder parts) {
        if (subject.decoded != null) {
            parts.append(subject.decoded.substring(from, to));
        } else {
            parts.share(subject.bytes, subject.start + from, subject.start + to);
        }
    }
}
