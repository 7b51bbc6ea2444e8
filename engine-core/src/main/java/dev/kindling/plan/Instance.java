package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * One more use of a plan, under fresh column ids: the second side of a self-join, or a view. The input stays the very
 * same object, so that a column taken from a DataFrame, and the cache, can still recognise it.
 */
public record Instance(List<Attribute> output, LogicalPlan input) implements UnaryPlan {
    /** Another use of a plan, with a fresh id for each of its columns. */
    public static Instance of(LogicalPlan input, ColumnIds ids) {
        Map<Attribute, Long> fresh = new HashMap<>();
        return new Instance(
                Trees.map(input.output(), column -> column.withId(fresh.computeIfAbsent(column, unused -> ids.next()))),
                input);
    }

    @Override
    public Instance withInput(LogicalPlan newInput) {
        return new Instance(output, newInput);
    }

    @Override
    public LogicalPlan mapNewColumns(UnaryOperator<Attribute> rewrite) {
        return new Instance(Trees.map(output, rewrite), input);
    }

    @Override
    public String describe(Notation notation) {
        return "Instance " + notation.list(output);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
