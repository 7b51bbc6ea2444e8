package dev.kindling.source;

import dev.kindling.config.Settings;

/** A kind of data that can be read, such as text files. */
@FunctionalInterface
public interface Format {
    /** Checks the options, finds the data and learns its schema. It reads no more than that takes. */
    Table open(ReadSpec spec, Settings settings);
}
