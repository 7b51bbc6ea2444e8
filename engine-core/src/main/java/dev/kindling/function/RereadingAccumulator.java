package dev.kindling.function;

import dev.kindling.vector.Vector;
import java.util.List;

/** An accumulator that keeps every value, but can do without where a group's states can be read several times. */
public interface RereadingAccumulator extends Accumulator {
    /** The result of one group. Each element of {@code states} is what {@link #merge} would be given. */
    Vector finishFrom(Iterable<List<Vector>> states);
}
