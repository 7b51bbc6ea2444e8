package dev.kindling.query;

import com.google.common.collect.AbstractIterator;
import dev.kindling.key.KeyCursor;
import dev.kindling.key.KeyIndex;
import dev.kindling.key.NewKeys;
import dev.kindling.memory.Reservation;
import dev.kindling.scheduler.Task;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BytesBuilder;
import dev.kindling.vector.DictionaryVector;
import dev.kindling.vector.Storage;
import dev.kindling.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stores a cached column of few different strings as codes. A run of batches shares one dictionary, so filters, functions
 * and groupings work once for each string.
 */
final class CodedStrings extends AbstractIterator<Batch> {
    private static final int RUN_BATCHES = 64;
    private static final long RUN_BYTES = 16 << 20;

    /** Each batch is charged for the whole dictionary, so that has at most half as many entries as a batch has rows. */
    private static final int ROWS_PER_ENTRY = 2;

    private final Iterator<Batch> input;
    private final List<DataType> types;
    private final Reservation memory;
    private final BitSet hopeless = new BitSet();
    private final Deque<Batch> ready = new ArrayDeque<>();

    CodedStrings(Iterator<Batch> input, List<DataType> types, Task task) {
        this.input = input;
        this.types = types;
        memory = task.newReservation("the cache");
        for (int column = 0; column < types.size(); column++) {
            hopeless.set(column, Storage.of(types.get(column)) != Storage.BYTES);
        }
    }

    @Override
    protected @Nullable Batch computeNext() {
        if (ready.isEmpty() && input.hasNext()) {
            code(nextRun());
        }
        return ready.isEmpty() ? endOfData() : ready.remove();
    }

    private List<Batch> nextRun() {
        List<Batch> run = new ArrayList<>();
        long bytes = 0;
        do {
            run.add(input.next());
            bytes += run.get(run.size() - 1).bytes();
        } while (hopeless.cardinality() < types.size()
                && run.size() < RUN_BATCHES
                && bytes < RUN_BYTES
                && memory.tryResize(bytes)
                && input.hasNext());
        memory.close();
        return run;
    }

    private void code(List<Batch> run) {
        List<List<Vector>> columns = IntStream.range(0, types.size())
                .mapToObj(column -> coded(column, Trees.map(run, batch -> batch.column(column))))
                .toList();
        for (int at = 0; at < run.size(); at++) {
            int position = at;
            ready.add(new Batch(
                    Trees.map(columns, vectors -> vectors.get(position)),
                    run.get(at).size()));
        }
    }

    private List<Vector> coded(int column, List<Vector> vectors) {
        if (hopeless.get(column)) {
            return vectors;
        }
        KeyIndex index = new KeyIndex(List.of(types.get(column)));
        KeyCursor cursor = index.newCursor();
        BytesBuilder entries = new BytesBuilder(0);
        List<int[]> codes = new ArrayList<>();
        for (Vector vector : vectors) {
            int[] ids = Arrays.copyOf(cursor.add(List.of(vector), vector.size()), vector.size());
            if (index.size() > vectors.get(0).size() / ROWS_PER_ENTRY) {
                hopeless.set(column);
                return vectors;
            }
            for (int row : NewKeys.firstRows(ids, entries.size(), index.size())) {
                entries.append(vector, row);
            }
            codes.add(ids);
        }
        Vector dictionary = entries.build().compact();
        return Trees.map(codes, ids -> new DictionaryVector(dictionary, ids, ids.length, null));
    }
}
