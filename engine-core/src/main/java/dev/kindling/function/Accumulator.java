package dev.kindling.function;

import dev.kindling.vector.Vector;
import java.util.List;

/**
 * One aggregate function over many groups at once. It keeps all that it knows in the columns that it took from its
 * {@link AggregateState}. Vectors are flat, and {@code groups} gives the group of each of their rows.
 */
public interface Accumulator {
    void add(int[] groups, List<Vector> arguments, int count);

    /** Whether a value that its group has had before changes nothing, so that it may be left out. */
    default boolean ignoresRepeats() {
        return false;
    }

    /** Takes in states that another accumulator of this function had, as one vector for each state column. */
    void merge(int[] groups, List<Vector> states, int count);

    /** The results of the groups from {@code from} up to {@code to}. A group may have had no rows. */
    Vector finish(int from, int to);
}
