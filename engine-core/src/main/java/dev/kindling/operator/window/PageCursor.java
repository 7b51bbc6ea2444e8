package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.key.RowOrder;
import dev.kindling.store.Pages;
import dev.kindling.vector.Batch;
import dev.kindling.vector.VectorBuilder;
import java.util.List;
import java.util.stream.IntStream;

/** Stands on one row of some pages, and holds what has been made of that row's page. */
final class PageCursor {
    private final Pages<Batch> pages;
    private final List<Evaluator> columns;
    private Batch values = new Batch(List.of(), 0);
    private int start;

    PageCursor(Pages<Batch> pages, List<Evaluator> columns) {
        this.pages = pages;
        this.columns = columns;
    }

    /** Moves to a row, and returns its place in {@link #values}. */
    int seek(int row) {
        if (row < start || row >= start + values.size()) {
            int page = pages.pageOf(row);
            Batch rows = pages.read(page);
            values = new Batch(Evaluator.evaluateAll(columns, rows), rows.size()).flatten();
            start = pages.start(page);
        }
        return row - start;
    }

    Batch values() {
        return values;
    }

    /** Compares one row here with one row of another cursor. */
    int compare(int row, PageCursor other, int otherRow, RowOrder order) {
        int here = seek(row);
        int there = other.seek(otherRow);
        return order.compare(values, here, other.values, there);
    }

    /** Appends the first column's value. */
    void copy(int row, VectorBuilder out) {
        int at = seek(row);
        out.append(values.column(0), at);
    }

    /** An order in which only equal rows of this many columns tie. */
    static RowOrder byAll(int width) {
        return new RowOrder(IntStream.range(0, width)
                .mapToObj(column -> new RowOrder.Key(column, true, true))
                .toList());
    }
}
