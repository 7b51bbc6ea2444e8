package dev.kindling.operator.window;

import dev.kindling.config.Settings;
import dev.kindling.eval.Evaluator;
import dev.kindling.memory.Reservation;
import dev.kindling.scheduler.Task;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchBuilder;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds sorted rows until it has some whole partitions, and hands them on with their window functions. */
public final class WindowOperator implements BatchSource {
    private static final int BATCHES_AT_A_TIME = 8;
    /** A function's result and its working arrays, for each row. */
    private static final int WORK_BYTES = 32;

    private final BatchSource input;
    private final List<DataType> types;
    private final List<Evaluator> partitionBy;
    private final List<Evaluator> orderBy;
    private final List<WindowFunction> functions;
    private final Reservation memory;
    private final int batchRows;
    private BatchBuilder buffer;
    private @Nullable Batch finished;
    private int given;

    public WindowOperator(
            BatchSource input,
            List<DataType> types,
            List<Evaluator> partitionBy,
            List<Evaluator> orderBy,
            List<WindowFunction> functions,
            Task task) {
        this.input = input;
        this.types = types;
        this.partitionBy = partitionBy;
        this.orderBy = orderBy;
        this.functions = functions;
        memory = task.newReservation("a window partition");
        batchRows = task.settings().get(Settings.BATCH_ROWS);
        buffer = new BatchBuilder(types, 0);
    }

    @Override
    public @Nullable Batch next() {
        if (finished == null || given == finished.size()) {
            finished = null;
            Partitions partitions = readPartitions();
            if (partitions == null) {
                return null;
            }
            List<Vector> results = Trees.map(functions, function -> function.compute(partitions));
            finished = new Batch(Trees.concat(partitions.batch().columns(), results), partitions.size());
            given = 0;
        }
        int from = given;
        given = (int) Math.min(finished.size(), (long) from + batchRows);
        return finished.slice(from, given);
    }

    private @Nullable Partitions readPartitions() {
        for (long wanted = buffer.size() + (long) BATCHES_AT_A_TIME * batchRows; ; wanted = 2L * buffer.size()) {
            boolean more = fill(wanted);
            if (buffer.size() == 0) {
                return null;
            }
            Batch rows = buffer.build();
            int[] starts = Partitions.runStarts(rows, partitionBy, new int[] {0, rows.size()});
            // The last partition may go on in rows that are still to come.
            int whole = starts.length - (more ? 2 : 1);
            if (whole > 0) {
                buffer = new BatchBuilder(types, 0);
                buffer.append(rows, starts[whole], rows.size());
                return new Partitions(rows.slice(0, starts[whole]), Arrays.copyOf(starts, whole + 1), orderBy);
            }
        }
    }

    /** Returns false if the input ends first. */
    private boolean fill(long wanted) {
        while (buffer.size() < wanted) {
            Batch batch = input.next();
            if (batch == null) {
                return false;
            }
            buffer.append(batch);
            memory.resize(buffer.bytes() + (long) WORK_BYTES * functions.size() * buffer.size());
        }
        return true;
    }

    @Override
    public void close() {
        finished = null;
        memory.close();
    }
}
