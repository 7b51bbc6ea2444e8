package dev.kindling.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.kindling.tree.Trees;
import java.util.List;

/** Rows written out as expressions. */
public record UnresolvedValues(List<List<Expression>> rows) implements UnresolvedPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of();
    }

    @Override
    public List<Expression> expressions() {
        return ImmutableList.copyOf(Iterables.concat(rows));
    }

    @Override
    public String describe(Notation notation) {
        return "'UnresolvedInlineTable " + Trees.map(rows, notation::list);
    }
}
