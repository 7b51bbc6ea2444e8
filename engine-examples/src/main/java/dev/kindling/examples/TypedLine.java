package dev.kindling.examples;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;

/** A statement as the line editor sees it: only the word before the cursor matters, and nothing in it is escaped. */
record TypedLine(String line, int cursor) implements CompletingParsedLine {
    private static final CharMatcher IN_NAME =
            CharMatcher.forPredicate(Character::isLetterOrDigit).or(CharMatcher.is('_'));
    private static final Pattern BEFORE_KEY = Pattern.compile("(?i)(^|;)\\s*(RE)?SET\\s+$");

    static boolean isBeforeKey(String text) {
        return BEFORE_KEY.matcher(text).find();
    }

    /** A dot ends a name, but not the key of a setting. A name in backticks starts at the one that is open. */
    @Override
    public String word() {
        String typed = line.substring(0, cursor);
        if (CharMatcher.is('`').countIn(typed) % 2 == 1) {
            return typed.substring(typed.lastIndexOf('`'));
        }
        String beforeKey = IN_NAME.or(CharMatcher.is('.')).trimTrailingFrom(typed);
        return typed.substring((isBeforeKey(beforeKey) ? beforeKey : IN_NAME.trimTrailingFrom(typed)).length());
    }

    @Override
    public int wordCursor() {
        return word().length();
    }

    @Override
    public int wordIndex() {
        return 0;
    }

    @Override
    public List<String> words() {
        return List.of(word());
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        return candidate;
    }

    @Override
    public int rawWordCursor() {
        return wordCursor();
    }

    @Override
    public int rawWordLength() {
        return wordCursor();
    }
}
