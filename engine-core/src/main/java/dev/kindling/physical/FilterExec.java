package dev.kindling.physical;

import dev.kindling.eval.ExpressionCompiler;
import dev.kindling.operator.Streaming;
import dev.kindling.plan.Connective;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Notation;
import dev.kindling.scheduler.Task;
import dev.kindling.vector.BatchSource;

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
        return Streaming.filter(rows, compiler.compileAll(Connective.conjuncts(condition)));
    }
}
