package dev.kindling.examples;

import com.google.common.base.CharMatcher;
import dev.kindling.error.KindlingException;
import java.util.stream.Collectors;

/** Makes text fit for a terminal, which would obey the control characters that data can hold. */
final class TerminalText {
    private static final CharMatcher CONTROLS = CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\n\t"));

    private TerminalText() {}

    /** Each control character becomes one visible character, so that a table stays aligned. */
    static String inert(String text) {
        return CONTROLS.replaceFrom(text, '\uFFFD');
    }

    /** An I/O error keeps its class name, as its message is often only a path. */
    static String of(Exception error) {
        return inert(error instanceof KindlingException ? String.valueOf(error.getMessage()) : error.toString());
    }

    /** Joins a message's lines, without the caret that points into a syntax error. */
    static String oneLine(String message) {
        return inert(message.lines()
                .map(String::strip)
                .filter(line -> !line.equals("^"))
                .collect(Collectors.joining(" ")));
    }
}
