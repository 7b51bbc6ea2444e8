package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of expressions over the input. It is an aggregation if it is grouped or has an aggregate call. */
public record UnresolvedSelect(
        List<Expression> items, @Nullable List<Expression> grouping, LogicalPlan input) implements UnresolvedPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of(input);
    }

    @Override
    public List<Expression> expressions() {
        return grouping == null ? items : Trees.concat(items, grouping);
    }

    @Override
    public String describe(Notation notation) {
        return (grouping == null ? "'Project " : "'Aggregate " + notation.list(grouping) + ", ") + notation.list(items);
    }
}
