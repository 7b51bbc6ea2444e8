package dev.kindling.operator.join;

import dev.kindling.eval.Evaluator;
import dev.kindling.key.KeyCursor;
import dev.kindling.key.KeyIndex;
import dev.kindling.memory.Reservation;
import dev.kindling.operator.RowPages;
import dev.kindling.scheduler.Barrier;
import dev.kindling.scheduler.Task;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.IntBuilder;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.Rows;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The build side of a join: its rows, found by key. Once built, any number of threads may probe it. */
public final class JoinTable implements Barrier.Stored {
    private static final int NUMBERED_AT_ONCE = 4096;

    final RowPages rows;
    final KeyIndex index;

    /** By key id, where its rows begin in {@link #order}. Null if each row has a key of its own, whose id is the row. */
    private int @Nullable [] starts;

    private int[] order = new int[0];
    private final Reservation memory;

    private JoinTable(List<DataType> types, List<DataType> keyTypes, Reservation memory) {
        rows = new RowPages(types);
        index = new KeyIndex(keyTypes);
        this.memory = memory;
    }

    /** The table takes over {@code memory}, which is freed if building fails. */
    public static JoinTable build(
            BatchSource input, List<DataType> types, JoinKeys keys, Reservation memory, Task task) {
        JoinTable table = new JoinTable(types, keys.types(), memory);
        try {
            table.fill(input, keys, task);
            return table;
        } catch (RuntimeException | Error e) {
            table.free();
            throw e;
        }
    }

    /** Rows with a null key are kept like any other: it is the probe that never looks such a key up. */
    private void fill(BatchSource input, JoinKeys keys, Task task) {
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            rows.append(batch);
            memory.resize(rows.bytes());
        }
        KeyCursor cursor = index.newCursor();
        IntBuilder ids = new IntBuilder(rows.size());
        for (Iterator<Batch> batches = rows.batches(NUMBERED_AT_ONCE); batches.hasNext(); ) {
            task.checkCancelled();
            Batch batch = batches.next();
            ids.appendAll(new IntVector(
                    cursor.add(Evaluator.evaluateAll(keys.evaluators(), batch), batch.size()), batch.size(), null));
            // Keys that start out distinct usually stay so, and the table can then have its final size at once.
            if (ids.size() == batch.size() && index.size() == batch.size()) {
                index.expect(rows.size());
            }
            memory.resize(rows.bytes() + index.bytes() + 2 * ids.bytes());
        }
        if (index.size() < rows.size()) {
            int[] keyIds = ((IntVector) ids.build()).values();
            starts = Rows.bucketStarts(keyIds, rows.size(), index.size());
            order = Rows.orderByBucket(keyIds, rows.size(), starts);
        }
    }

    boolean hasUniqueKeys() {
        return starts == null;
    }

    /** The position of a key's first row. The next key's ends its rows. */
    int firstPosition(int keyId) {
        return starts == null ? keyId : starts[keyId];
    }

    int rowAt(int position) {
        return starts == null ? position : order[position];
    }

    @Override
    public void free() {
        memory.close();
    }
}
