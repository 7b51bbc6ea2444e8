package dev.kindling.physical;

import dev.kindling.eval.ExpressionCompiler;
import dev.kindling.operator.Streaming;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Notation;
import dev.kindling.scheduler.Task;
import dev.kindling.tree.Trees;
import dev.kindling.vector.BatchSource;
import java.util.List;

/** Computes columns. */
public record ProjectExec(List<NamedExpression> columns, PhysicalPlan input) implements PipelinedPlan {
    @Override
    public List<Attribute> output() {
        return Trees.map(columns, NamedExpression::toAttribute);
    }

    @Override
    public Partitioning partitioning() {
        return input.partitioning().through(columns);
    }

    @Override
    public String name() {
        return "Project";
    }

    @Override
    public String describe(Notation notation) {
        return "Project " + notation.list(columns);
    }

    @Override
    public BatchSource open(BatchSource rows, ExpressionCompiler compiler, Task task) {
        return Streaming.project(rows, compiler.compileAll(columns));
    }
}
