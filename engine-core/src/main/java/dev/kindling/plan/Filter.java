package dev.kindling.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** Keeps the rows for which {@code condition} is true. False and null both drop the row. */
public record Filter(Expression condition, LogicalPlan input) implements UnaryPlan {
    /** The rows that pass all of these conditions, with a filter only if there is one. */
    public static LogicalPlan of(List<Expression> conditions, LogicalPlan input) {
        return conditions.isEmpty() ? input : new Filter(Connective.and(conditions), input);
    }

    /** The terms of the condition that must all be true. */
    public List<Expression> conjuncts() {
        return Connective.conjuncts(condition);
    }

    @Override
    public Filter withInput(LogicalPlan newInput) {
        return new Filter(condition, newInput);
    }

    @Override
    public LogicalPlan mapExpressions(UnaryOperator<Expression> rewrite) {
        Expression rewritten = rewrite.apply(condition);
        return rewritten == condition ? this : new Filter(rewritten, input);
    }

    @Override
    public String describe(Notation notation) {
        return "Filter " + condition.show(notation);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
