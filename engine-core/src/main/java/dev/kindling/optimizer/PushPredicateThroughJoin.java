package dev.kindling.optimizer;

import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Join;
import dev.kindling.plan.JoinType;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.tree.Rule;
import dev.kindling.tree.Trees;
import java.util.List;

/** Moves the terms of a filter over a join, and of the join's own condition, to the side that they are about. */
final class PushPredicateThroughJoin implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Filter filter && filter.input() instanceof Join join) {
            return pushFilter(filter, join);
        }
        return node instanceof Join join && join.condition() != null ? pushCondition(join) : node;
    }

    /** A filter can go to a side that is never padded with nulls. */
    private static LogicalPlan pushFilter(Filter filter, Join join) {
        JoinType type = join.type();
        if (type.isInner() && join.conjuncts().stream().allMatch(Expression::isDeterministic)) {
            Conjuncts terms = Conjuncts.divide(
                    filter.conjuncts(),
                    false,
                    term -> !term.canFail() || !join.isKey(term) || isUnguarded(term, filter, join));
            Join merged =
                    Join.of(JoinType.INNER, Trees.concat(join.conjuncts(), terms.moved()), join.left(), join.right());
            return terms.moved().isEmpty() ? filter : Filter.of(terms.kept(), pushCondition(merged));
        }
        Conjuncts left = toSide(filter.conjuncts(), join.left(), !type.keepsUnmatchedRight(), type != JoinType.LEFT);
        Conjuncts right = toSide(left.kept(), join.right(), type == JoinType.RIGHT, false);
        if (left.moved().isEmpty() && right.moved().isEmpty()) {
            return filter;
        }
        return Filter.of(
                right.kept(),
                join.withChildren(
                        List.of(Filter.of(left.moved(), join.left()), Filter.of(right.moved(), join.right()))));
    }

    /** Whether a term meets every pair of rows that the sides give. As a key, it would be computed for each of those rows. */
    private static boolean isUnguarded(Expression term, Filter filter, Join join) {
        return join.condition() == null && filter.conjuncts().get(0) == term;
    }

    /** A join's condition can go to a side whose unmatched rows are not wanted. */
    private static LogicalPlan pushCondition(Join join) {
        Conjuncts left = toSide(join.conjuncts(), join.left(), !join.type().keepsUnmatchedLeft(), true);
        Conjuncts right = toSide(left.kept(), join.right(), !join.type().keepsUnmatchedRight(), true);
        if (left.moved().isEmpty() && right.moved().isEmpty()) {
            return join;
        }
        return join.with(right.kept(), Filter.of(left.moved(), join.left()), Filter.of(right.moved(), join.right()));
    }

    private static Conjuncts toSide(List<Expression> terms, LogicalPlan side, boolean allowed, boolean joinDropsRows) {
        return Conjuncts.divide(terms, joinDropsRows, allowed ? Conjuncts.readsOnly(side.output()) : term -> false);
    }
}
