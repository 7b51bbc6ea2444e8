package dev.kindling.operator.window;

import dev.kindling.vector.Vector;

/** One window call in one task. */
@FunctionalInterface
public interface WindowFunction {
    /** The value for each row. */
    Vector compute(Partitions rows);
}
