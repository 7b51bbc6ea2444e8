package dev.kindling.plan;

import java.util.List;

/** A join on the equality of the columns of these names, each of which comes out once. */
public record UnresolvedUsingJoin(JoinType type, List<String> columns, LogicalPlan left, LogicalPlan right)
        implements UnresolvedPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of(left, right);
    }

    @Override
    public String describe(Notation notation) {
        return "'Join UsingJoin(" + type + ", " + columns + ")";
    }
}
