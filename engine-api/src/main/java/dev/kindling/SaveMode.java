package dev.kindling;

import dev.kindling.source.WriteSpec;

/** What a write does where data exists already. The names are Spark's. */
public enum SaveMode {
    /** Adds the rows. */
    Append(WriteSpec.Mode.APPEND),
    /** Replaces the data, once the new rows are all written. */
    Overwrite(WriteSpec.Mode.OVERWRITE),
    /** Fails. This is the default. */
    ErrorIfExists(WriteSpec.Mode.ERROR_IF_EXISTS),
    /** Does nothing. */
    Ignore(WriteSpec.Mode.IGNORE);

    final WriteSpec.Mode mode;

    SaveMode(WriteSpec.Mode mode) {
        this.mode = mode;
    }
}
