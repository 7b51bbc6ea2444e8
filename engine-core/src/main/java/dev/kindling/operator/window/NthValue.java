package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.types.DataType;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.util.function.BiFunction;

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
            sources[row] = frames.width(row) < Math.abs(place) ? -1 : counted.row(numberIn(frames, row));
        }
        return values.gatherOrNull(sources, sources.length);
    }

    @Override
    public Pass begin(LargePartition partition, DataType type) {
        LargePartition.Counted counted = partition.count(value, type, ignoreNulls);
        BiFunction<Integer, Integer, Ranges> framesOf = framing.follow(partition, counted);
        PageCursor values = counted.firstArgument();
        return (page, first) -> {
            Ranges frames = framesOf.apply(first, page.size());
            VectorBuilder results = VectorBuilder.of(type, page.size());
            for (int row = 0; row < page.size(); row++) {
                if (frames.width(row) < Math.abs(place)) {
                    results.appendNull();
                } else {
                    values.copy(numberIn(frames, row), results);
                }
            }
            return results.build();
        };
    }

    private int numberIn(Ranges frames, int row) {
        return place == LAST ? frames.end(row) - 1 : frames.start(row) + place - 1;
    }
}
