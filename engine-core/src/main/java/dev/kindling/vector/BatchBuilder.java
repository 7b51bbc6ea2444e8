package dev.kindling.vector;

import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import java.util.List;

/** Copies rows into one batch. */
public final class BatchBuilder {
    /** Large values say little about the next ones. */
    private static final int MOST_EXPECTED = 4 << 20;

    private final List<DataType> types;
    private final List<VectorBuilder> columns;
    private int size;

    public BatchBuilder(List<DataType> types, int capacity) {
        this.types = types;
        columns = Trees.map(types, type -> VectorBuilder.of(type, capacity));
    }

    public static Batch empty(List<DataType> types) {
        return new BatchBuilder(types, 0).build();
    }

    /** An empty builder with room for {@code capacity} rows like these, so that it need not grow. */
    public BatchBuilder successor(int capacity) {
        BatchBuilder next = new BatchBuilder(types, capacity);
        for (int i = 0; size > 0 && i < columns.size(); i++) {
            long content = (long) columns.get(i).contentSize() * Math.min(capacity, size) / size;
            next.column(i).expect((int) Math.min(content + content / 16, MOST_EXPECTED));
        }
        return next;
    }

    public int size() {
        return size;
    }

    /** For appending value by value. Call {@link #endRow} once each column has one. */
    public VectorBuilder column(int index) {
        return columns.get(index);
    }

    public void endRow() {
        size++;
    }

    public void append(Batch batch) {
        append(batch, 0, batch.size());
    }

    public void append(Batch batch, int from, int to) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendRange(batch.column(i), from, to);
        }
        size += to - from;
    }

    public long bytes() {
        long bytes = 0;
        for (VectorBuilder column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** About how much of {@link #bytes} is in use. */
    public long usedBytes() {
        long bytes = 0;
        for (VectorBuilder column : columns) {
            bytes += column.usedBytes();
        }
        return bytes;
    }

    public Batch build() {
        return new Batch(Trees.map(columns, VectorBuilder::build), size);
    }
}
