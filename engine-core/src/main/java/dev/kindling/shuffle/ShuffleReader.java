package dev.kindling.shuffle;

import com.google.common.collect.Iterators;
import dev.kindling.config.Settings;
import dev.kindling.scheduler.Task;
import dev.kindling.store.Piece;
import dev.kindling.store.Shuffle;
import dev.kindling.store.ShuffleSlice;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchBuilder;
import dev.kindling.vector.BatchSource;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reduce side of a shuffle: joins small pieces and cuts large ones into batches of the usual size. */
public final class ShuffleReader implements BatchSource {
    private static final long BATCH_BYTES = 4 << 20;

    private final Iterator<Piece<Batch>> pieces;

    private final int batchRows;
    private final long batchBytes;
    private @Nullable Piece<Batch> rest;
    private BatchBuilder batch;

    public ShuffleReader(Iterator<Piece<Batch>> pieces, List<DataType> types, Task task) {
        this(pieces, BatchBuilder.keepingCodes(types, 0), task);
    }

    private ShuffleReader(Iterator<Piece<Batch>> pieces, BatchBuilder first, Task task) {
        this.pieces = pieces;
        batch = first;
        batchRows = task.settings().get(Settings.BATCH_ROWS);
        long share = task.resources().memory().limit() / (32L * task.settings().get(Settings.THREADS));
        batchBytes = Math.max(BATCH_BYTES / 8, Math.min(BATCH_BYTES, share));
    }

    public static ShuffleReader of(Shuffle<Batch> shuffle, ShuffleSlice slice, List<DataType> types, Task task) {
        return new ShuffleReader(shuffle.read(slice, task), types, task);
    }

    /** The same rows in batches of the usual size that share nothing, and so can be stored. */
    public static Iterator<Batch> regroup(Iterator<Batch> batches, List<DataType> types, Task task) {
        return new ShuffleReader(
                        Iterators.transform(batches, batch -> new Piece<>(batch, 0, batch.size())),
                        new BatchBuilder(types, 0),
                        task)
                .iterator();
    }

    @Override
    public @Nullable Batch next() {
        if (rest == null && !pieces.hasNext()) {
            return null;
        }
        batch = batch.successor(batch.size());
        while (batch.size() < batchRows
                && (batch.size() == 0 || batch.usedBytes() < batchBytes)
                && (rest != null || pieces.hasNext())) {
            Piece<Batch> piece = rest != null ? rest : pieces.next();
            int to = Math.min(piece.to(), piece.from() + batchRows - batch.size());
            batch.append(piece.block(), piece.from(), to);
            rest = to < piece.to() ? new Piece<>(piece.block(), to, piece.to()) : null;
        }

        return batch.build();
    }
}
