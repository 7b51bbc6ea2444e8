package dev.kindling.optimizer;

import dev.kindling.plan.Call;
import dev.kindling.plan.Expression;
import dev.kindling.plan.GetField;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.tree.Rule;

/** Takes a field of a struct that is made on the spot from its argument, so that the other fields are not computed. */
final class SimplifyFieldAccess implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return node.simplifyExpressions(SimplifyFieldAccess::simplify);
    }

    private static Expression simplify(Expression node) {
        if (node instanceof GetField field
                && field.struct() instanceof Call made
                && (made.is("struct") || made.is("named_struct"))) {
            Expression value = made.argument(made.is("struct") ? field.index() : 2 * field.index() + 1);
            return value.type().equals(field.type()) ? value : node;
        }
        return node;
    }
}
