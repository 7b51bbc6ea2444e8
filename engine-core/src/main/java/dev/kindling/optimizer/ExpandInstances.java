package dev.kindling.optimizer;

import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Instance;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.SubqueryAlias;
import dev.kindling.tree.Rule;

/**
 * Removes the nodes that only served to resolve names. An {@link Instance} becomes a copy of its input in which every
 * column has a new id, so that rules can move anything anywhere without two columns meeting under one id.
 */
public final class ExpandInstances implements Rule<LogicalPlan> {
    private final ColumnIds ids;

    public ExpandInstances(ColumnIds ids) {
        this.ids = ids;
    }

    @Override
    public LogicalPlan rewrite(LogicalPlan plan) {
        return plan.transformUp(node -> {
            if (node instanceof Instance use) {
                return Renumbering.copyAs(use.input(), use.output(), ids);
            }
            return node instanceof SubqueryAlias alias ? alias.input() : node;
        });
    }
}
