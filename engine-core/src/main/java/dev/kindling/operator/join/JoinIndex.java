package dev.kindling.operator.join;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import dev.kindling.eval.Evaluator;
import dev.kindling.key.KeyCursor;
import dev.kindling.key.KeyIndex;
import dev.kindling.key.RowOrder;
import dev.kindling.operator.RowPages;
import dev.kindling.scheduler.Task;
import dev.kindling.vector.Batch;
import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.Rows;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The rows of a join's build side by key. Those of one key have consecutive positions. */
final class JoinIndex {
    private static final int NUMBERED_AT_ONCE = 4096;

    /** With fewer rows than this to a key, comparing them all is quicker than a search. */
    private static final int LEAST_SEARCHED = 16;

    final KeyIndex keys;

    /** By key id, where its rows begin in {@link #order}. Null if each row has a key of its own, whose id is the row. */
    private int @Nullable [] starts;

    private int[] order = new int[0];
    private @Nullable IntervalIndex intervals;

    /** Rows with a null key are kept like any other: it is the probe that never looks such a key up. */
    JoinIndex(RowPages rows, JoinKeys by, LongConsumer reserve, Task task) {
        keys = new KeyIndex(by.types());
        KeyCursor cursor = keys.newCursor();
        int[] ids = new int[rows.size()];
        int done = 0;
        for (Iterator<Batch> batches = rows.batches(NUMBERED_AT_ONCE); batches.hasNext(); ) {
            task.checkCancelled();
            Batch batch = batches.next();
            System.arraycopy(
                    cursor.add(Evaluator.evaluateAll(by.evaluators(), batch), batch.size()),
                    0,
                    ids,
                    done,
                    batch.size());
            // Keys that start out distinct usually stay so, and the table can then have its final size at once.
            if (done == 0 && keys.size() == batch.size()) {
                keys.expect(rows.size());
            }
            done += batch.size();
            reserve.accept(keys.bytes() + 2L * Integer.BYTES * ids.length);
        }
        if (keys.size() == ids.length) {
            return;
        }
        starts = Rows.bucketStarts(ids, ids.length, keys.size());
        if (!by.hasBounds() || ids.length / keys.size() < LEAST_SEARCHED) {
            order = Rows.orderByBucket(ids, ids.length, starts);
            return;
        }
        reserve.accept(keys.bytes() + 10L * Double.BYTES * ids.length);
        Intervals bounds = intervalsOf(rows, by);
        Batch sortKeys = new Batch(
                List.of(new IntVector(ids, ids.length, null), new DoubleVector(bounds.lows(), ids.length, null)),
                ids.length);
        order = new RowOrder(List.of(new RowOrder.Key(0, true, true), new RowOrder.Key(1, true, true))).sort(sortKeys);
        intervals = new IntervalIndex(bounds, order);
    }

    private static Intervals intervalsOf(RowPages rows, JoinKeys by) {
        List<Intervals> parts = Lists.newArrayList(
                Iterators.transform(rows.batches(NUMBERED_AT_ONCE), batch -> Intervals.of(by, batch)));
        return new Intervals(
                Doubles.concat(parts.stream().map(Intervals::lows).toArray(double[][]::new)),
                Doubles.concat(parts.stream().map(Intervals::highs).toArray(double[][]::new)));
    }

    boolean hasUniqueKeys() {
        return starts == null;
    }

    /** Null unless each key's rows are in the order of their lower bounds. */
    @Nullable
    IntervalIndex intervals() {
        return intervals;
    }

    /** The position of a key's first row. The next key's ends its rows. */
    int firstPosition(int keyId) {
        return starts == null ? keyId : starts[keyId];
    }

    int rowAt(int position) {
        return starts == null ? position : order[position];
    }
}
