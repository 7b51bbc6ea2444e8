package dev.kindling.operator;

import dev.kindling.eval.Evaluator;
import dev.kindling.eval.Selector;
import dev.kindling.tree.Trees;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.LongVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators that keep nothing from one batch to the next but a count. */
public final class Streaming {
    private Streaming() {}

    public static BatchSource project(BatchSource input, List<Evaluator> columns) {
        return () -> {
            Batch batch = input.next();
            return batch == null ? null : new Batch(Evaluator.evaluateAll(columns, batch), batch.size());
        };
    }

    /** The rows that pass all conditions, each of which sees only the rows that passed those before it. */
    public static BatchSource filter(BatchSource input, List<Evaluator> conditions) {
        List<Selector> selectors = Trees.map(conditions, Selector::new);
        return () -> {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                Batch kept = batch;
                for (int i = 0; i < selectors.size() && kept.size() > 0; i++) {
                    kept = selectors.get(i).select(kept);
                }
                if (kept.size() > 0) {
                    return kept;
                }
            }
            return null;
        };
    }

    /** The rows from position {@code from} up to {@code to}. It reads no further. */
    public static BatchSource slice(BatchSource input, long from, long to) {
        return new BatchSource() {
            private long position;

            @Override
            public @Nullable Batch next() {
                for (Batch batch; position < to && from < to && (batch = input.next()) != null; ) {
                    long start = position;
                    position += batch.size();
                    if (position > from) {
                        return batch.slice((int) Math.max(0, from - start), (int) Math.min(batch.size(), to - start));
                    }
                }
                return null;
            }
        };
    }

    /** {@code count} numbers from {@code first} on. */
    public static BatchSource range(long first, long step, long count, int batchRows) {
        return new BatchSource() {
            private long done;

            @Override
            public @Nullable Batch next() {
                long[] values = new long[(int) Math.min(batchRows, count - done)];
                for (int row = 0; row < values.length; row++) {
                    values[row] = first + (done + row) * step;
                }
                done += values.length;
                return values.length == 0
                        ? null
                        : new Batch(List.of(new LongVector(values, values.length, null)), values.length);
            }
        };
    }
}
