package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.types.DataType;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.util.function.IntUnaryOperator;

/** The value of the row that lies {@code distance} rows on, or {@code fallback} if the partition has no such row. */
public record Shift(Evaluator value, long distance, Evaluator fallback, boolean ignoreNulls) implements WindowFunction {
    @Override
    public Vector compute(Partitions rows) {
        Vector values = value.evaluate(rows.batch()).flatten();
        if (distance == 0) {
            return values;
        }
        CountedRows counted = CountedRows.of(values, ignoreNulls);
        int[] sources = new int[rows.size()];
        int[] beyond = new int[rows.size()];
        int beyondCount = 0;
        for (int partition = 0; partition < rows.count(); partition++) {
            int first = counted.before(rows.start(partition));
            int end = counted.before(rows.end(partition));
            for (int row = rows.start(partition); row < rows.end(partition); row++) {
                long number = distance + (distance < 0 ? counted.before(row) : counted.before(row + 1) - 1);
                if (number >= first && number < end) {
                    sources[row] = counted.row((int) number);
                } else {
                    sources[row] = rows.size() + beyondCount;
                    beyond[beyondCount++] = row;
                }
            }
        }
        VectorBuilder candidates = values.newBuilder(rows.size() + beyondCount);
        candidates.appendAll(values);
        if (beyondCount > 0) {
            candidates.appendAll(fallback.evaluate(rows.batch().keep(beyond, beyondCount)));
        }
        return candidates.build().gather(sources, sources.length);
    }

    @Override
    public Pass begin(LargePartition partition, DataType type) {
        if (distance == 0) {
            return (page, first) -> value.evaluate(page);
        }
        LargePartition.Counted counted = partition.count(value, type, ignoreNulls);
        IntUnaryOperator before = counted.before();
        PageCursor values = counted.firstArgument();
        return (page, first) -> {
            VectorBuilder results = VectorBuilder.of(type, page.size());
            for (int row = 0; row < page.size(); row++) {
                long number = distance
                        + (distance < 0 ? before.applyAsInt(first + row) : before.applyAsInt(first + row + 1) - 1);
                if (number >= 0 && number < counted.pages().rows()) {
                    values.copy((int) number, results);
                } else {
                    results.appendAll(fallback.evaluate(page.slice(row, row + 1)));
                }
            }
            return results.build();
        };
    }
}
