package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.ArrayList;
import java.util.List;

/** Rows written out as expressions. */
public record UnresolvedValues(List<List<Expression>> rows) implements UnresolvedPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of();
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> cells = new ArrayList<>();
        rows.forEach(cells::addAll);
        return cells;
    }

    @Override
    public String describe(Notation notation) {
        return "'UnresolvedInlineTable " + Trees.map(rows, notation::list);
    }
}
