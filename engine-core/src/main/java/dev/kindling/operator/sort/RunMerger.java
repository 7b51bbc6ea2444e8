package dev.kindling.operator.sort;

import dev.kindling.key.RowOrder;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchBuilder;
import dev.kindling.vector.BatchSource;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs. Of rows that tie, the earlier run's come first. */
final class RunMerger implements BatchSource {
    private static final class Run {
        final int number;
        final BatchSource source;
        Batch batch;
        int row;

        Run(int number, BatchSource source, Batch first) {
            this.number = number;
            this.source = source;
            batch = first.flatten();
        }

        boolean advance() {
            if (++row < batch.size()) {
                return true;
            }
            Batch next = source.next();
            if (next != null) {
                batch = next.flatten();
                row = 0;
            }
            return next != null;
        }
    }

    private final PriorityQueue<Run> runs;
    private final List<DataType> types;
    private final int batchRows;

    RunMerger(List<BatchSource> sources, List<DataType> types, RowOrder order, int batchRows) {
        this.types = types;
        this.batchRows = batchRows;
        Comparator<Run> byRow = (a, b) -> order.compare(a.batch, a.row, b.batch, b.row);
        runs = new PriorityQueue<>(byRow.thenComparingInt(run -> run.number));
        for (BatchSource source : sources) {
            Batch first = source.next();
            if (first != null) {
                runs.add(new Run(runs.size(), source, first));
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        BatchBuilder merged = new BatchBuilder(types, 0);
        while (merged.size() < batchRows && !runs.isEmpty()) {
            Run least = runs.remove();
            merged.append(least.batch, least.row, least.row + 1);
            if (least.advance()) {
                runs.add(least);
            }
        }
        return merged.size() == 0 ? null : merged.build();
    }
}
