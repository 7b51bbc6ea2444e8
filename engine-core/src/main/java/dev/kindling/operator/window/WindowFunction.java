package dev.kindling.operator.window;

import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.Vector;

/** One window call in one task. */
public interface WindowFunction {
    /** Gives the values of one page after another. */
    @FunctionalInterface
    interface Pass {
        /** {@code first} is the number in the partition of the page's first row. */
        Vector compute(Batch page, int first);
    }

    /** The value for each row. */
    Vector compute(Partitions rows);

    /** Starts on a partition that is too large to hold, for results of this type. */
    Pass begin(LargePartition partition, DataType type);
}
