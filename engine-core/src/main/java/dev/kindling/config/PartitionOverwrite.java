package dev.kindling.config;

import java.util.Arrays;

/** What an overwrite does with partitions for which it has no rows. */
public enum PartitionOverwrite {
    /** It fails, and changes nothing. */
    REFUSE,
    /** It deletes them. */
    STATIC,
    /** It keeps them. */
    DYNAMIC;

    static PartitionOverwrite parse(String text) {
        return Arrays.stream(values())
                .filter(mode -> mode.name().equalsIgnoreCase(text))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("expected refuse, static or dynamic"));
    }
}
