package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.vector.Vector;

/** The value at a place in the frame, which is counted from 1 or is {@link #LAST}. */
public record NthValue(Evaluator value, int place, boolean ignoreNulls, Framing framing) implements WindowFunction {
    public static final int LAST = -1;

    @Override
    public Vector compute(Partitions rows) {
        Vector values = value.evaluate(rows.batch()).flatten();
        CountedRows counted = CountedRows.of(values, ignoreNulls);
        Ranges frames = framing.frames(rows, counted);
        int[] sources = new int[rows.size()];
        for (int row = 0; row < sources.length; row++) {
            int number = place == LAST ? frames.end(row) - 1 : frames.start(row) + place - 1;
            sources[row] = frames.width(row) < Math.abs(place) ? -1 : counted.row(number);
        }
        return values.gatherOrNull(sources, sources.length);
    }
}
