package dev.kindling.function;

import dev.kindling.vector.Vector;
import java.util.List;

/** An accumulator that gains from rows which come group by group, as a running value can then stay in a register. */
public interface RunAccumulator extends Accumulator {
    /** The same as {@link #add} for the rows from {@code from} up to {@code to}, which are all of one group. */
    void addRun(int group, List<Vector> arguments, int from, int to);
}
