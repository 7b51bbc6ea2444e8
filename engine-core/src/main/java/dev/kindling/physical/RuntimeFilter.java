package dev.kindling.physical;

import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Comparison;
import dev.kindling.plan.Expression;
import dev.kindling.plan.GroupLimit;
import dev.kindling.plan.Join;
import dev.kindling.plan.JoinType;
import dev.kindling.plan.Limit;
import dev.kindling.plan.Lineage;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Notation;
import dev.kindling.plan.Shared;
import dev.kindling.plan.Windowing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A column whose rows matter only if its value is among a join's keys.
 *
 * @param optional whether some such rows may be kept and others not. Under an aggregate, that would leave part of a group
 */
public record RuntimeFilter(Source source, Attribute column, boolean optional) {
    /** A key of the side of a join that is read first. It stands for that by its identity. */
    public static final class Source {
        final Expression key;
        final boolean nullSafe;

        /** Whether any scan has taken the filter. */
        boolean used;

        Source(Expression key, boolean nullSafe) {
            this.key = key;
            this.nullSafe = nullSafe;
        }
    }

    /** What this filter on a node's output asks of one of its inputs. */
    List<RuntimeFilter> below(LogicalPlan node, int input) {
        if (node instanceof Limit || node instanceof Shared || !node.isDeterministic()) {
            return List.of();
        }
        if (node instanceof Join join) {
            return belowJoin(join, input == 0);
        }
        List<Expression> groups = node instanceof Windowing window
                ? window.partitionBy()
                : node instanceof GroupLimit limit ? limit.partitionBy() : null;
        Attribute source = groups == null || groups.contains(column) ? Lineage.below(node, column, input) : null;
        return source == null
                ? List.of()
                : List.of(new RuntimeFilter(
                        this.source, source, optional && groups == null && !(node instanceof Aggregation)));
    }

    /** It also goes to the columns of the other side that the join equates with its own. */
    private List<RuntimeFilter> belowJoin(Join join, boolean toLeft) {
        Set<Attribute> left = new HashSet<>(join.left().output());
        boolean isLeft = left.contains(column);
        if (join.type().pads(isLeft)) {
            return List.of();
        }
        // A row that lost its partner would come out padded, or as unmatched.
        boolean stillOptional = optional && (join.type().isInner() || join.type() == JoinType.SEMI);
        if (isLeft == toLeft) {
            return List.of(new RuntimeFilter(source, column, stillOptional));
        }
        return join.conjuncts().stream()
                .flatMap(term -> Comparison.across(term, left).stream())
                .map(found -> isLeft ? found : found.mirrored())
                .filter(found ->
                        found.isEquality() && found.left().equals(column) && found.right() instanceof Attribute)
                .map(found -> new RuntimeFilter(source, (Attribute) found.right(), stillOptional))
                .toList();
    }

    String show(Notation notation) {
        return column.show(notation) + " IN " + source.key.show(notation);
    }
}
