package dev.kindling.optimizer;

import dev.kindling.plan.Filter;
import dev.kindling.plan.Literal;
import dev.kindling.plan.LocalRelation;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.tree.Rule;
import java.util.List;

/** Removes a filter that keeps every row, and replaces one that keeps none, and its input, by an empty relation. */
final class PruneFilters implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Filter filter && filter.condition() instanceof Literal constant) {
            return constant.equals(Literal.TRUE) ? filter.input() : new LocalRelation(filter.output(), List.of());
        }
        return node;
    }
}
