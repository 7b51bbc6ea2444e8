package dev.kindling.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** Orders all rows, or, if it is not {@code global}, those of each partition. */
public record Sort(List<SortOrder> keys, boolean global, LogicalPlan input) implements UnaryPlan {
    @Override
    public Sort withInput(LogicalPlan newInput) {
        return new Sort(keys, global, newInput);
    }

    @Override
    public LogicalPlan mapExpressions(UnaryOperator<Expression> rewrite) {
        List<SortOrder> rewritten = LogicalPlan.mapAll(keys, SortOrder.class, rewrite);
        return rewritten == keys ? this : new Sort(rewritten, global, input);
    }

    @Override
    public String describe(Notation notation) {
        return "Sort " + notation.list(keys) + ", " + global;
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
