package dev.kindling.builtin.string;

import dev.kindling.error.BadValue;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Compiles the regular expressions that users give. */
final class Regexes {
    private Regexes() {}

    static Pattern compile(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new BadValue(
                    "INVALID_PARAMETER_VALUE", "'" + regex + "' is not a regular expression: " + e.getDescription());
        }
    }
}
