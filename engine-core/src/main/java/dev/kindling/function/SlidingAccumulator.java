package dev.kindling.function;

import dev.kindling.vector.Vector;
import java.util.List;

/** An accumulator whose state grows with its rows, and which has a quicker way through a window's overlapping frames. */
public interface SlidingAccumulator extends Accumulator {
    /** The result for the rows from each start up to its end. Neither array descends, and a range may be empty. */
    Vector overFrames(List<Vector> arguments, int[] starts, int[] ends);
}
