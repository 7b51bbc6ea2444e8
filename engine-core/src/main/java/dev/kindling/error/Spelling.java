package dev.kindling.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the name that a user probably meant. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 200;

    private Spelling() {}

    /** A sentence such as " Did you mean `amount`?", with its leading space, or nothing if no name is known. */
    public static String suggest(String typed, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparingInt(name -> distance(comparable(typed), comparable(name))))
                .map(name -> " Did you mean `" + name + "`?")
                .orElse("");
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }

    /** Edits needed, where swapping two neighbours counts as one. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
