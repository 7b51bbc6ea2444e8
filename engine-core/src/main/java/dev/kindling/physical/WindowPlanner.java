package dev.kindling.physical;

import dev.kindling.error.KindlingException;
import dev.kindling.plan.Windowing;

/** Plans window functions over an input in which each of their partitions lies in one task. */
@SuppressWarnings("DoNotCallSuggester")
final class WindowPlanner {
    private WindowPlanner() {}

    static PhysicalPlan plan(Windowing windowing, PhysicalPlan clustered) {
        throw KindlingException.unsupported("A window function");
    }
}
