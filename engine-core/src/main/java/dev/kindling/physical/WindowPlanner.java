package dev.kindling.physical;

import dev.kindling.plan.Limit;
import dev.kindling.plan.SortOrder;
import dev.kindling.plan.Windowing;
import dev.kindling.tree.Trees;
import java.util.List;

/** Plans window functions over an input in which each of their partitions lies in one task. */
final class WindowPlanner {
    private WindowPlanner() {}

    static PhysicalPlan plan(Windowing windowing, PhysicalPlan clustered) {
        List<SortOrder> keys = Trees.concat(Trees.map(windowing.partitionBy(), SortOrder::of), windowing.orderBy());
        PhysicalPlan sorted = keys.isEmpty() ? clustered : new SortExec(keys, false, Limit.ALL, clustered);
        return new WindowExec(windowing.calls(), windowing.partitionBy(), windowing.orderBy(), sorted);
    }
}
