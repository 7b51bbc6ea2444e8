package dev.kindling.source;

import dev.kindling.config.Settings;
import dev.kindling.error.KindlingException;
import dev.kindling.types.StructType;
import java.util.Optional;

/**
 * A kind of data that can be read, and perhaps written. {@code Session.Builder.format} adds one to a session. One that
 * lives in files is a {@link FileFormat}, and gets folders, globs, partitions and atomic writes from the engine.
 */
public interface Format {
    /** What {@code read().format(name)} and SQL call it. Case is ignored. */
    String name();

    /** Checks the options, finds the data and learns its schema. It reads no more than that takes. */
    Table open(ReadSpec spec, Planning planning);

    /** Checks the options and begins a write. It is empty where the mode says to leave existing data alone. */
    default Optional<Sink> create(WriteSpec spec, StructType schema, Settings settings) {
        throw KindlingException.unsupported("Writing the format `" + name() + "`");
    }
}
