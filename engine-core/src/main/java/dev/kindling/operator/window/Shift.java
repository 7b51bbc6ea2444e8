package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;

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
}
