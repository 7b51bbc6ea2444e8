package dev.kindling.analyzer;

import com.google.common.collect.ImmutableSet;
import dev.kindling.error.KindlingException;
import dev.kindling.plan.Analyzed;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Instance;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.UnaryPlan;
import dev.kindling.plan.Union;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.plan.UnresolvedColumn;
import dev.kindling.tree.Trees;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the column that {@code frame.col(name)} means in a plan that was built on that frame. In a self-join both sides
 * have it. It then means the side that is that very frame, and is ambiguous if both are or neither is.
 */
final class FrameColumns {
    private static final ImmutableSet<String> COMPARISONS = ImmutableSet.of("=", "<=>", "<", "<=", ">", ">=");

    private final LogicalPlan frame;
    private final Attribute column;
    private final IdentityHashMap<LogicalPlan, Set<Attribute>> known = new IdentityHashMap<>();

    private FrameColumns(LogicalPlan frame, Attribute column) {
        this.frame = frame;
        this.column = column;
    }

    static Optional<Attribute> trace(LogicalPlan frame, Attribute column, List<LogicalPlan> inputs) {
        Set<Attribute> meanings = new FrameColumns(frame, column).meaningsIn(inputs);
        if (meanings.size() > 1) {
            throw ambiguous(column.name());
        }
        // The frame may be a sibling of the one that is queried, such as a filter of it, which has the same columns.
        if (meanings.isEmpty()
                && frame instanceof UnaryPlan unary
                && unary.input().output().contains(column)) {
            return trace(unary.input(), column, inputs);
        }
        return meanings.stream().findAny();
    }

    /**
     * Refuses a comparison of two columns of a frame that both sides of a join are made from. Taken as the same side's,
     * they would compare a row with itself, and the join would quietly give all pairs or none.
     */
    static void checkComparisons(Expression condition, LogicalPlan left, LogicalPlan right) {
        for (UnresolvedCall call : condition.collect(UnresolvedCall.class)) {
            if (COMPARISONS.contains(call.name()) && call.arguments().size() == 2) {
                for (UnresolvedColumn first : call.arguments().get(0).collect(UnresolvedColumn.class)) {
                    Analyzed frame = first.frame();
                    boolean sameFrame = call.arguments()
                            .get(1)
                            .anyMatch(part -> part instanceof UnresolvedColumn second && second.frame() == frame);
                    if (frame != null && sameFrame && isPartOf(frame, left) && isPartOf(frame, right)) {
                        throw ambiguous(String.join(".", first.parts()));
                    }
                }
            }
        }
    }

    private static boolean isPartOf(Analyzed frame, LogicalPlan side) {
        return side.anyMatch(node -> node == frame.plan());
    }

    private static KindlingException ambiguous(String name) {
        return new KindlingException(
                "AMBIGUOUS_COLUMN_REFERENCE",
                "The column `" + name
                        + "` is on both sides of a self-join. Alias the sides and name it through one: "
                        + "df.alias(\"a\").join(df.alias(\"b\"), col(\"a." + name + "\").equalTo(col(\"b." + name
                        + "\"))).");
    }

    private Set<Attribute> meaningsIn(List<LogicalPlan> sides) {
        List<LogicalPlan> exact =
                Trees.filter(sides, side -> side == frame || (side instanceof Instance use && use.input() == frame));
        Set<Attribute> meanings = new LinkedHashSet<>();
        for (LogicalPlan side : exact.isEmpty() ? sides : exact) {
            meanings.addAll(meaningsIn(side));
        }
        return meanings;
    }

    private Set<Attribute> meaningsIn(LogicalPlan plan) {
        if (plan == frame) {
            return Set.of(column);
        }
        Set<Attribute> meanings = known.get(plan);
        if (meanings == null) {
            meanings = new LinkedHashSet<>();
            for (Attribute below :
                    meaningsIn(plan instanceof Union ? plan.children().subList(0, 1) : plan.children())) {
                int position = (plan instanceof Instance use ? use.input() : plan)
                        .output()
                        .indexOf(below);
                if (position >= 0) {
                    meanings.add(plan.output().get(position));
                }
            }
            known.put(plan, meanings);
        }
        return meanings;
    }
}
