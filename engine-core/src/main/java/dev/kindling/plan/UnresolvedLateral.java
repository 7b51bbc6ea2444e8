package dev.kindling.plan;

import java.util.List;

/** The right side of a join, which may name the columns of the left side. */
public record UnresolvedLateral(LogicalPlan input) implements UnresolvedPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of(input);
    }

    @Override
    public String describe(Notation notation) {
        return "'Lateral";
    }
}
