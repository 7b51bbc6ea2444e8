package dev.kindling.config;

/** What an overwrite does with partitions for which it has no rows. */
public enum PartitionOverwrite {
    /** It fails, and changes nothing. */
    REFUSE,
    /** It deletes them. */
    STATIC,
    /** It keeps them. */
    DYNAMIC
}
