package dev.kindling.plan;

import java.util.List;

/** A plan that has been resolved already, inside one that has not. The analyzer does not look into it. */
public final class Analyzed implements UnresolvedPlan {
    private final LogicalPlan plan;
    private final int depth;

    /** {@code depth} is at least that of the plan and of any expression in it. */
    public Analyzed(LogicalPlan plan, int depth) {
        this.plan = plan;
        this.depth = depth;
    }

    static LogicalPlan unwrap(LogicalPlan plan) {
        return plan instanceof Analyzed analyzed ? analyzed.plan : plan;
    }

    public LogicalPlan plan() {
        return plan;
    }

    public int depth() {
        return depth;
    }

    @Override
    public List<Attribute> output() {
        return plan.output();
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of();
    }

    @Override
    public String describe(Notation notation) {
        return plan.describe(notation);
    }
}
