package dev.kindling.plan;

/** Asks that a join send all of this side to each task, whatever its size. The rows are those of the input. */
public record BroadcastHint(LogicalPlan input) implements UnaryPlan {
    /** Whether a join's side is hinted. A hint reaches up through nodes with one input. */
    public static boolean marks(LogicalPlan side) {
        return side instanceof BroadcastHint || (side instanceof UnaryPlan unary && marks(unary.input()));
    }

    @Override
    public BroadcastHint withInput(LogicalPlan newInput) {
        return new BroadcastHint(newInput);
    }

    @Override
    public String describe(Notation notation) {
        return "ResolvedHint (strategy=broadcast)";
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
