package dev.kindling.optimizer;

import dev.kindling.plan.Attribute;
import dev.kindling.plan.Call;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Join;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Maybe;
import dev.kindling.plan.Nullness;
import dev.kindling.tree.Rule;
import dev.kindling.tree.Trees;
import java.util.List;
import java.util.Set;

/** Says outright that a column is not null where a condition implies it, so that scans and joins can drop nulls early. */
final class InferFiltersFromConstraints implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Filter filter) {
            List<Expression> implied = missingTests(filter.conjuncts(), filter.input(), filter.conjuncts());
            return implied.isEmpty() ? node : Filter.of(Trees.concat(implied, filter.conjuncts()), filter.input());
        } else if (node instanceof Join join) {
            return join.mapChildren(side -> {
                boolean keepsUnmatched = side == join.left()
                        ? join.type().keepsUnmatchedLeft()
                        : join.type().keepsUnmatchedRight();
                List<Expression> present = side instanceof Filter filter ? filter.conjuncts() : List.of();
                List<Expression> implied = keepsUnmatched ? List.of() : missingTests(join.conjuncts(), side, present);
                return implied.isEmpty()
                        ? side
                        : Filter.of(
                                Trees.concat(present, implied), side instanceof Filter filter ? filter.input() : side);
            });
        }
        return node;
    }

    private static List<Expression> missingTests(
            List<Expression> conditions, LogicalPlan input, List<Expression> present) {
        Set<Attribute> required = Nullness.requiredBy(conditions);
        return input.output().stream()
                .filter(column -> column.nullable() && required.remove(column))
                .map(column -> Call.of("isnotnull", column))
                .filter(test -> !present.contains(test) && !present.contains(new Maybe(test)))
                .<Expression>map(Maybe::new)
                .toList();
    }
}
