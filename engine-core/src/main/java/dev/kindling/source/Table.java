package dev.kindling.source;

import dev.kindling.config.Settings;
import dev.kindling.predicate.ColumnPredicate;
import dev.kindling.types.StructType;
import dev.kindling.vector.BatchSource;
import java.util.List;

/** Data that has been found, and can be read any number of times. */
public interface Table {
    StructType schema();

    /** About how many bytes all columns take in memory. */
    long estimatedBytes();

    /** Equal for two tables only if they are sure to hold the same rows, so that a cache of one can serve the other. */
    default Object version() {
        return this;
    }

    /** Where the data is, as a plan shows it. It holds no secret and nothing that differs from machine to machine. */
    String location();

    /**
     * Divides the data into parts for one task each.
     *
     * @param columns positions in the schema of the columns that each batch is to have
     * @param predicates conditions that rows need not be returned without
     */
    List<Split> splits(List<Integer> columns, List<ColumnPredicate> predicates, Settings settings);

    /** One task's part of a table. Opening it again gives the same rows in the same order. */
    @FunctionalInterface
    interface Split {
        BatchSource open();
    }
}
