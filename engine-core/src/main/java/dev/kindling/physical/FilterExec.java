package dev.kindling.physical;

import dev.kindling.eval.ExpressionCompiler;
import dev.kindling.eval.Selector;
import dev.kindling.operator.Sieve;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Connective;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Maybe;
import dev.kindling.plan.Notation;
import dev.kindling.plan.Nullness;
import dev.kindling.scheduler.Task;
import dev.kindling.vector.BatchSource;
import java.util.List;

/** Keeps the rows that pass a condition. */
public record FilterExec(Expression condition, PhysicalPlan input) implements PipelinedPlan {
    @Override
    public String name() {
        return "Filter";
    }

    @Override
    public String describe(Notation notation) {
        return "Filter " + condition.show(notation);
    }

    @Override
    public BatchSource open(BatchSource rows, ExpressionCompiler compiler, Task task) {
        List<Expression> terms = Connective.conjuncts(condition);
        return new Sieve(
                rows,
                terms.stream()
                        .filter(term -> !isImplied(term, terms))
                        .map(term -> new Sieve.Test(new Selector(compiler.compile(term))::select, freedomOf(term)))
                        .toList());
    }

    /** A test for null is idle where the terms that are tested along with it drop nulls anyway. */
    private static boolean isImplied(Expression term, List<Expression> terms) {
        if (!Nullness.isNotNullTest(term) || !(Maybe.firm(term).children().get(0) instanceof Attribute column)) {
            return false;
        }
        return Nullness.requiredBy(terms.stream()
                        .takeWhile(other -> freedomOf(other) != Sieve.Freedom.FIXED)
                        .filter(other -> !Nullness.isNotNullTest(other) && !(other instanceof Maybe))
                        .toList())
                .contains(column);
    }

    private static Sieve.Freedom freedomOf(Expression term) {
        return term instanceof Maybe
                ? Sieve.Freedom.OPTIONAL
                : term.canFail() || !term.isDeterministic() ? Sieve.Freedom.FIXED : Sieve.Freedom.MOVABLE;
    }
}
