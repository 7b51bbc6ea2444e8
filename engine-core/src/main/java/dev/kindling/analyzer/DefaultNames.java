package dev.kindling.analyzer;

import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Notation;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.plan.UnresolvedColumn;
import dev.kindling.plan.UnresolvedDateTime;
import dev.kindling.plan.UnresolvedFieldEdits;
import dev.kindling.plan.UnresolvedPatterns;
import dev.kindling.plan.UnresolvedWindow;

/** Names a selected column that has no alias. */
final class DefaultNames {
    private DefaultNames() {}

    /** A function that stands for other expressions is gone once resolved, so the name is then made of what was written. */
    static NamedExpression name(Expression written, Expression resolved, ExpressionResolver resolver) {
        ColumnIds ids = resolver.analysis().ids();
        if (!written.anyMatch(DefaultNames::vanishes) || written.anyMatch(UnresolvedWindow.class::isInstance)) {
            return ids.named(resolved);
        }
        Expression shown = written.transformUp(part ->
                part instanceof UnresolvedColumn column && column.parts().size() > 1
                        ? resolver.find(column).orElse(part)
                        : part);
        return ids.alias(resolved, shown.show(Notation.forNames()).replace("count(*)", "count(1)"));
    }

    private static boolean vanishes(Expression node) {
        if (!(node instanceof UnresolvedCall call)) {
            return node instanceof UnresolvedDateTime
                    || node instanceof UnresolvedPatterns
                    || node instanceof UnresolvedFieldEdits;
        }
        String name = call.name();
        return name.equals("between")
                || !call.modifiers().withinGroup().isEmpty()
                || ScalarRewrites.names().contains(name)
                || TemporalRewrites.names().contains(name);
    }
}
