package dev.kindling.builtin.string;

import java.util.List;

/** Lists the classes that define this family's functions. */
public final class StringFamily {
    private StringFamily() {}

    public static List<Class<?>> holders() {
        return List.of(
                BasicStrings.class,
                Split.class,
                Concatenation.class,
                Substrings.class,
                Searches.class,
                Trimming.class,
                RegexFunctions.class,
                Replacements.class,
                Likeness.class,
                Sentences.class,
                Formatting.class,
                PictureFunctions.class,
                RaiseError.class);
    }
}
