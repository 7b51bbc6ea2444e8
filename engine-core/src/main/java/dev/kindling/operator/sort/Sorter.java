package dev.kindling.operator.sort;

import dev.kindling.config.Settings;
import dev.kindling.key.RowOrder;
import dev.kindling.memory.Reservation;
import dev.kindling.operator.Streaming;
import dev.kindling.scheduler.DataLost;
import dev.kindling.scheduler.Task;
import dev.kindling.shuffle.BatchFormat;
import dev.kindling.store.BlockSet;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchBuilder;
import dev.kindling.vector.BatchSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts its input in runs of bounded size, and merges them. Finished runs are stored like shuffle output, so they move
 * to disk when memory runs short. With a limit, it keeps only the rows that can still be among the first.
 */
public final class Sorter implements BatchSource {
    private static final long RUN_BYTES = 32 << 20;

    /** The sort's own arrays, for each row. */
    private static final int WORK_BYTES = 24;

    private final BatchSource input;
    private final List<DataType> types;
    private final RowOrder order;
    private final long limit;
    private final Task task;
    private final Reservation memory;
    private final int batchRows;
    private final List<BlockSet<Batch>> runs = new ArrayList<>();
    private BatchBuilder buffer;
    private @Nullable BatchSource sorted;

    /** Once the limit has been reached: the last row that is kept so far. */
    private @Nullable Batch cutoff;

    public Sorter(BatchSource input, List<DataType> types, RowOrder order, long limit, Task task) {
        this.input = input;
        this.types = types;
        this.order = order;
        this.limit = limit;
        this.task = task;
        memory = task.newReservation("a sort");
        batchRows = task.settings().get(Settings.BATCH_ROWS);
        buffer = new BatchBuilder(types, 0);
    }

    @Override
    public @Nullable Batch next() {
        if (sorted == null) {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                add(cutoff == null ? batch : order.before(batch.flatten(), cutoff));
            }
            List<BatchSource> all = Trees.concat(Trees.map(runs, Sorter::read), List.of(drainBuffer()));
            sorted = Streaming.slice(
                    all.size() == 1 ? all.get(0) : new RunMerger(all, types, order, batchRows), 0, limit);
        }
        return sorted.next();
    }

    private void add(Batch batch) {
        buffer.append(batch);
        if (buffer.size() / 2 > Math.max(limit, batchRows / 2) && limit > 0) {
            BatchSource first = Streaming.slice(drainBuffer(), 0, limit);
            first.iterator().forEachRemaining(buffer::append);
            cutoff = buffer.build().slice(buffer.size() - 1, buffer.size()).compact();
        }
        long bytes = buffer.bytes() + (long) WORK_BYTES * buffer.size();
        if (bytes > RUN_BYTES || !memory.tryResize(bytes)) {
            BatchSource run = Streaming.slice(drainBuffer(), 0, limit);
            runs.add(BlockSet.write(
                    new BatchFormat(types),
                    task,
                    "sort",
                    false,
                    blocks -> run.iterator().forEachRemaining(rows -> blocks.add(rows.compact(), task))));
            memory.close();
        }
    }

    /** The buffered rows in order. The buffer starts anew. */
    private BatchSource drainBuffer() {
        Batch rows = buffer.build();
        buffer = new BatchBuilder(types, 0);
        int[] positions = order.sort(rows);
        return BatchSource.of(IntStream.iterate(0, from -> from < positions.length, from -> from + batchRows)
                .mapToObj(from -> {
                    int[] some = Arrays.copyOfRange(positions, from, Math.min(positions.length, from + batchRows));
                    return rows.select(some, some.length);
                })
                .iterator());
    }

    private static BatchSource read(BlockSet<Batch> run) {
        return BatchSource.of(run.blocks(e -> new DataLost(null, "A sorted run was lost: " + e, e)));
    }

    @Override
    public void close() {
        runs.forEach(BlockSet::free);
        memory.close();
        sorted = () -> null;
    }
}
