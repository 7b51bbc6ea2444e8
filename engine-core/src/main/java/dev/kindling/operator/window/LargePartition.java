package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.scheduler.Task;
import dev.kindling.shuffle.BatchFormat;
import dev.kindling.store.Pages;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.Rows;
import dev.kindling.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;

/** One window partition that need not fit in memory. What its functions store beside it is freed with it. */
public final class LargePartition implements AutoCloseable {
    final Pages<Batch> pages;
    final List<Evaluator> orderBy;
    final Task task;
    private final List<Pages<Batch>> stored = new ArrayList<>();

    /** The rows that a function does not ignore: each one's number in the partition, and then its arguments. */
    record Counted(Pages<Batch> pages) {
        /** For rows that never descend: how many rows before each count. */
        IntUnaryOperator before() {
            PageCursor numbers = new PageCursor(pages, List.of(new Evaluator.Column(0)));
            return new IntUnaryOperator() {
                private int count;

                @Override
                public int applyAsInt(int row) {
                    for (; count < pages.rows(); count++) {
                        int at = numbers.seek(count);
                        if (((IntVector) numbers.values().column(0)).get(at) >= row) {
                            break;
                        }
                    }
                    return count;
                }
            };
        }

        PageCursor firstArgument() {
            return new PageCursor(pages, List.of(new Evaluator.Column(1)));
        }
    }

    LargePartition(List<DataType> types, List<Evaluator> orderBy, Task task) {
        this.orderBy = orderBy;
        this.task = task;
        pages = newPages(types);
    }

    private Pages<Batch> newPages(List<DataType> types) {
        Pages<Batch> more = new Pages<>(new BatchFormat(types), task);
        stored.add(more);
        return more;
    }

    int size() {
        return pages.rows();
    }

    /** {@code select} is given each page and the numbers of its rows. */
    Counted count(List<DataType> argumentTypes, BiFunction<Batch, int[], Batch> select) {
        Pages<Batch> counted = newPages(Trees.concat(List.of(SimpleType.INT), argumentTypes));
        for (int page = 0; page < pages.count(); page++) {
            counted.add(select.apply(pages.read(page), Rows.range(pages.start(page), pages.start(page + 1)))
                    .compact());
        }
        return new Counted(counted);
    }

    Counted count(Evaluator value, DataType type, boolean ignoreNulls) {
        return count(List.of(type), (page, numbers) -> {
            Vector values = value.evaluate(page);
            Batch all = new Batch(List.of(new IntVector(numbers, page.size(), null), values), page.size());
            long[] nulls = values.nulls();
            int[] present = new int[page.size()];
            return ignoreNulls && nulls != null
                    ? all.keep(present, Nulls.selectPresent(nulls, page.size(), present))
                    : all;
        });
    }

    @Override
    public void close() {
        stored.forEach(Pages::close);
    }
}
