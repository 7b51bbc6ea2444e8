package dev.kindling.builtin.string;

import java.util.Locale;
import java.util.regex.Pattern;

/** Lower case by Unicode's rules, as Spark has it. The JDK's differs in when a sigma ends a word, as before a hyphen. */
final class LowerCase {
    private static final String CASED = "[\\p{IsLowercase}\\p{IsUppercase}\\p{IsTitlecase}]";
    private static final String IGNORABLE = "[\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}'.:·‘’]";
    private static final Pattern FINAL_SIGMA =
            Pattern.compile("Σ(?<=" + CASED + IGNORABLE + "{0,30}Σ)(?!" + IGNORABLE + "*+" + CASED + ")");

    private LowerCase() {}

    static String of(String text) {
        String settled = text.indexOf('Σ') < 0
                ? text
                : FINAL_SIGMA.matcher(text).replaceAll("ς").replace('Σ', 'σ');
        return settled.toLowerCase(Locale.ROOT);
    }
}
