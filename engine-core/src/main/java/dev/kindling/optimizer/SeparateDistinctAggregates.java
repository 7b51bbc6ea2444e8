package dev.kindling.optimizer;

import com.google.common.collect.Iterables;
import dev.kindling.format.file.FileTable;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Alias;
import dev.kindling.plan.CachedRelation;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Join;
import dev.kindling.plan.JoinType;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Project;
import dev.kindling.plan.Scan;
import dev.kindling.tree.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes DISTINCT calls over different values, with no grouping keys, each from a read of its own. Together they would be
 * left to one task, and apart {@link SplitDistinctAggregates} spreads each over all. The input must be sure to give the same
 * rows again, and be cheap to read: files or cached rows, with nothing but filters and projections over them.
 */
final class SeparateDistinctAggregates implements Rule<LogicalPlan> {
    /** Each read is one more level of the plan. */
    private static final int MOST_READS = 32;

    private final ColumnIds ids;

    SeparateDistinctAggregates(ColumnIds ids) {
        this.ids = ids;
    }

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregation all
                && all.keys().isEmpty()
                && canBeReadAgain(all.input())
                && isRepeatable(all))) {
            return node;
        }
        Map<List<Expression>, List<Alias>> byValues = new LinkedHashMap<>();
        for (Alias alias : all.aggregates()) {
            AggregateCall call = (AggregateCall) alias.value();
            byValues.computeIfAbsent(call.distinct() ? call.arguments() : List.of(), unused -> new ArrayList<>())
                    .add(alias);
        }
        if (byValues.size() - (byValues.containsKey(List.of()) ? 1 : 0) < 2 || byValues.size() > MOST_READS) {
            return node;
        }
        LogicalPlan joined = byValues.values().stream()
                .map(calls -> new Aggregation(List.of(), calls, all.input()))
                .map(part -> Renumbering.copyAs(part, part.output(), ids))
                .reduce((left, right) -> new Join(JoinType.CROSS, null, left, right))
                .orElseThrow();
        return Project.narrow(all.output(), joined);
    }

    private static boolean canBeReadAgain(LogicalPlan plan) {
        if (plan instanceof Project || plan instanceof Filter) {
            return isRepeatable(plan) && canBeReadAgain(plan.children().get(0));
        }
        return plan instanceof CachedRelation || (plan instanceof Scan scan && scan.table() instanceof FileTable);
    }

    private static boolean isRepeatable(LogicalPlan node) {
        return node.isDeterministic() && !Iterables.any(node.computed(), Expression::callsUserCode);
    }
}
