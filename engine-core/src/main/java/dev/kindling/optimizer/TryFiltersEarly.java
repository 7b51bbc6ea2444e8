package dev.kindling.optimizer;

import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Join;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Maybe;
import dev.kindling.tree.Rule;
import dev.kindling.tree.Trees;
import java.util.List;
import java.util.function.Predicate;

/**
 * A condition that can fail must wait for the joins that guard it. This gives it a {@link Maybe}, which need not. A user's
 * function gets none, as it would be called twice.
 */
final class TryFiltersEarly implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Filter filter && filter.input() instanceof Join) {
            List<Expression> copies = copies(filter.conjuncts(), term -> true);
            return copies.isEmpty() ? node : Filter.of(Trees.concat(copies, filter.conjuncts()), filter.input());
        } else if (node instanceof Join join) {
            List<Expression> copies = copies(join.conjuncts(), term -> !join.isKey(term));
            return copies.isEmpty()
                    ? node
                    : join.with(Trees.concat(copies, join.conjuncts()), join.left(), join.right());
        }
        return node;
    }

    private static List<Expression> copies(List<Expression> terms, Predicate<Expression> wanted) {
        return terms.stream()
                .takeWhile(Expression::isDeterministic)
                .filter(term -> term.canFail() && wanted.test(term) && !term.callsUserCode())
                .<Expression>map(Maybe::new)
                .toList();
    }
}
