package dev.kindling.optimizer.subquery;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.kindling.error.KindlingException;
import dev.kindling.optimizer.Renumbering;
import dev.kindling.plan.Alias;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Notation;
import dev.kindling.plan.Project;
import dev.kindling.plan.Shared;
import dev.kindling.plan.Subquery;
import dev.kindling.plan.UnaryPlan;
import dev.kindling.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The join that stands for a subquery may read the outer rows twice, and computes its operands once for each pair of
 * rows. This sees to it that what is random is drawn once all the same.
 */
final class RandomInputs {
    private final ColumnIds ids;
    private int shared;

    RandomInputs(ColumnIds ids) {
        this.ids = ids;
    }

    /** The node with the random values that IN looks for as columns of a projection, which is given to {@code finish}. */
    LogicalPlan withOperandsDrawn(LogicalPlan node, UnaryOperator<LogicalPlan> finish) {
        List<Alias> drawn = new ArrayList<>();
        LogicalPlan reading = node.mapExpressions(expression -> expression.transformDown(
                part -> part instanceof Subquery ? part.mapChildren(operand -> asColumn(operand, drawn)) : part));
        if (drawn.isEmpty()) {
            return node;
        }
        if (!(reading instanceof UnaryPlan unary)) {
            throw new KindlingException(
                    "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
                    "A join's condition cannot look for the random "
                            + drawn.get(0).value().show(Notation.forNames())
                            + " in a subquery. Make it a column first.");
        }
        return unary.withInput(
                finish.apply(new Project(Trees.concat(unary.input().output(), drawn), unary.input())));
    }

    private Expression asColumn(Expression operand, List<Alias> drawn) {
        if (operand.isDeterministic()) {
            return operand;
        }
        Alias column = ids.alias(operand, "value");
        drawn.add(column);
        return column.toAttribute();
    }

    /** The plan, marked to be computed once if it is random. One that reads a query around it cannot be. */
    LogicalPlan share(LogicalPlan plan) {
        return isRandom(plan) && Renumbering.freeColumns(plan).isEmpty() ? new Shared(++shared, plan) : plan;
    }

    private static boolean isRandom(LogicalPlan plan) {
        return !(plan instanceof Shared)
                && (!plan.isDeterministic() || Iterables.any(plan.children(), RandomInputs::isRandom));
    }

    /** Takes the mark off the rows that are read only once after all. */
    LogicalPlan unshareSingleUses(LogicalPlan root) {
        if (shared == 0) {
            return root;
        }
        Multiset<Integer> uses = HashMultiset.create(Trees.map(root.collect(Shared.class), Shared::number));
        return root.transformUp(
                node -> node instanceof Shared use && uses.count(use.number()) == 1 ? use.input() : node);
    }
}
