package dev.kindling.optimizer;

import dev.kindling.plan.Connective;
import dev.kindling.plan.Filter;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.tree.Rule;
import java.util.List;

/** Merges a filter into the one below it. The lower condition stays first, since it may guard the upper. */
final class CombineFilters implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Filter upper && upper.input() instanceof Filter lower) {
            return new Filter(Connective.and(List.of(lower.condition(), upper.condition())), lower.input());
        }
        return node;
    }
}
