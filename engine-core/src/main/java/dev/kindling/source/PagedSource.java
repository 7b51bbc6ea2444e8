package dev.kindling.source;

import dev.kindling.vector.BatchSource;

/** Batches that are decoded from large pieces of a file, so that most take no read. */
public interface PagedSource extends BatchSource {
    /** How often it has read from its file. */
    long reads();
}
