package dev.kindling.optimizer;

import dev.kindling.plan.Alias;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Instance;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.SubqueryAlias;
import dev.kindling.tree.Rule;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Removes the nodes that only served to resolve names. An {@link Instance} becomes a copy of its input in which every
 * column has a new id, so that rules can move anything anywhere without two columns meeting under one id.
 */
final class ExpandInstances implements Rule<LogicalPlan> {
    private final ColumnIds ids;

    ExpandInstances(ColumnIds ids) {
        this.ids = ids;
    }

    @Override
    public LogicalPlan rewrite(LogicalPlan plan) {
        return plan.transformUp(node ->
                node instanceof Instance use ? copy(use) : node instanceof SubqueryAlias alias ? alias.input() : node);
    }

    private LogicalPlan copy(Instance use) {
        Map<Long, Long> fresh = new HashMap<>();
        Attribute.pairUp(use.input().output(), use.output())
                .forEach((inner, outer) -> fresh.put(inner.id(), outer.id()));
        UnaryOperator<Attribute> renumber =
                column -> column.withId(fresh.computeIfAbsent(column.id(), unused -> ids.next()));
        return use.input()
                .transformUp(node -> node.mapNewColumns(renumber)
                        .mapExpressions(expression -> expression.transformUp(part -> {
                            if (part instanceof Alias alias) {
                                return Alias.of(alias.value(), renumber.apply(alias.toAttribute()));
                            }
                            return part instanceof Attribute column ? renumber.apply(column) : part;
                        })));
    }
}
