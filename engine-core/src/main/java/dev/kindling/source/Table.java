package dev.kindling.source;

import dev.kindling.types.StructType;
import dev.kindling.vector.BatchSource;
import java.util.List;
import java.util.Optional;

/** Data that has been found, and can be read any number of times. */
public interface Table {
    /** All columns, of which a {@link ScanRequest} picks some by position. */
    StructType schema();

    /** About how many bytes all columns take in memory. */
    long estimatedBytes();

    /** What is known of the rows without reading them all. It guides the planner, and no answer depends on it. */
    default Optional<Statistics> statistics() {
        return Optional.empty();
    }

    /** Equal for two tables only if they are sure to hold the same rows, so that a cache of one can serve the other. */
    default Object version() {
        return this;
    }

    /** Where the data is, as a plan shows it. It holds no secret and nothing that differs from machine to machine. */
    String location();

    /** Whether a request may ask for structs that lack some of their fields. */
    default boolean prunesNestedFields() {
        return false;
    }

    /** Divides the data into parts for one task each. It is called each time that a query runs. */
    List<Split> splits(ScanRequest request, Planning planning);

    /** One task's part of a table. Opening it again gives the same rows in the same order. */
    @FunctionalInterface
    interface Split {
        /** Starts reading batches of the requested columns. The caller closes them. */
        BatchSource open(TaskContext task);
    }
}
