package dev.kindling.physical;

import dev.kindling.eval.Evaluator;
import dev.kindling.eval.ExpressionCompiler;
import dev.kindling.key.RowOrder;
import dev.kindling.operator.Streaming;
import dev.kindling.operator.sort.Sorter;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Limit;
import dev.kindling.plan.Notation;
import dev.kindling.plan.SortOrder;
import dev.kindling.scheduler.Task;
import dev.kindling.tree.Trees;
import dev.kindling.vector.BatchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Sorts each partition, and keeps at most {@code limit} rows of it. A global sort is planned over ranges. */
public record SortExec(List<SortOrder> keys, boolean global, long limit, PhysicalPlan input) implements PipelinedPlan {
    static RowOrder rowOrder(List<SortOrder> keys, ToIntFunction<SortOrder> column) {
        return new RowOrder(
                Trees.map(keys, key -> new RowOrder.Key(column.applyAsInt(key), key.ascending(), key.nullsFirst())));
    }

    @Override
    public String name() {
        return limit == Limit.ALL ? "Sort" : "TakeOrdered";
    }

    @Override
    public String describe(Notation notation) {
        return limit == Limit.ALL
                ? "Sort " + notation.list(keys) + ", " + global
                : "TakeOrdered(limit=" + limit + ", orderBy=" + notation.list(keys) + ")";
    }

    /** Keys that are no input columns are computed first, and dropped afterwards. */
    @Override
    public BatchSource open(BatchSource rows, ExpressionCompiler compiler, Task task) {
        List<Expression> columns = new ArrayList<>(input.output());
        int width = columns.size();
        keys.stream()
                .map(SortOrder::value)
                .filter(key -> !columns.contains(key))
                .forEach(columns::add);
        RowOrder order = rowOrder(keys, key -> columns.indexOf(key.value()));
        Sorter sorter = task.closeAtEnd(new Sorter(
                Streaming.project(rows, compiler.compileAll(columns)), Attribute.typesOf(columns), order, limit, task));
        return Streaming.project(
                sorter,
                IntStream.range(0, width)
                        .<Evaluator>mapToObj(column -> batch -> batch.column(column))
                        .toList());
    }
}
