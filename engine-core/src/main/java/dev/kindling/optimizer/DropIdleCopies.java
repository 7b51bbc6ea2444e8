package dev.kindling.optimizer;

import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Join;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Maybe;
import dev.kindling.tree.Rule;
import dev.kindling.tree.Trees;
import java.util.List;

/** Removes a {@link Maybe} that has not got ahead of its condition. */
final class DropIdleCopies implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Filter filter && filter.condition().anyMatch(Maybe.class::isInstance)) {
            List<Expression> terms = filter.conjuncts();
            List<Expression> kept = Trees.filter(terms, term -> !isCopyOfAny(term, terms));
            return kept.size() == terms.size() ? node : Filter.of(kept, filter.input());
        } else if (node instanceof Join join) {
            List<Expression> terms = join.conjuncts();
            List<Expression> kept = Trees.filter(terms, term -> !isCopyOfAny(term, terms));
            return kept.size() == terms.size() ? node : join.with(kept, join.left(), join.right());
        }
        return node;
    }

    private static boolean isCopyOfAny(Expression term, List<Expression> terms) {
        return term instanceof Maybe copy && terms.contains(copy.condition());
    }
}
