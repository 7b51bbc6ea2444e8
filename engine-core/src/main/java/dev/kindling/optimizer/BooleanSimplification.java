package dev.kindling.optimizer;

import com.google.common.collect.ImmutableMap;
import dev.kindling.builtin.Family;
import dev.kindling.plan.Call;
import dev.kindling.plan.Connective;
import dev.kindling.plan.Expression;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.tree.Rule;
import dev.kindling.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops constant and repeated terms of AND and OR, and moves NOT into a comparison or cancels it with another. */
final class BooleanSimplification implements Rule<LogicalPlan> {
    private static final ImmutableMap<String, String> OPPOSITES =
            ImmutableMap.of("<", ">=", "<=", ">", ">", "<=", ">=", "<", "isnull", "isnotnull", "isnotnull", "isnull");

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return node.mapExpressions(expression -> expression.transformUp(BooleanSimplification::simplify));
    }

    private static Expression simplify(Expression node) {
        if (node instanceof Connective connective) {
            return simplifyTerms(connective);
        } else if (node instanceof Call not && not.is("not") && not.argument(0) instanceof Call inner) {
            String opposite = OPPOSITES.get(inner.function().name());
            return inner.is("not")
                    ? inner.argument(0)
                    : opposite == null ? node : Call.of(Family.find(opposite), inner.arguments());
        }
        return node;
    }

    private static Expression simplifyTerms(Connective connective) {
        Connective.Kind kind = connective.kind();
        if (connective.terms().contains(kind.decisive())) {
            return kind.decisive();
        }
        Set<Expression> seen = new HashSet<>(List.of(kind.neutral()));
        List<Expression> kept = Trees.filter(connective.terms(), term -> seen.add(term) || !term.isDeterministic());
        return kept.size() == connective.terms().size() ? connective : kind.of(kept);
    }
}
