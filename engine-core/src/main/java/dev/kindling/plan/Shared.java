package dev.kindling.plan;

/**
 * One of several uses of the same rows, which are computed once. Each use keeps a copy of the plan under its own ids,
 * with the same columns in the same order. Nothing is pushed into one, as that would set it apart from the others.
 */
public record Shared(int number, LogicalPlan input) implements UnaryPlan {
    @Override
    public Shared withInput(LogicalPlan newInput) {
        return new Shared(number, newInput);
    }

    @Override
    public String describe(Notation notation) {
        return "Shared " + number;
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
