package dev.kindling.vector;

import static java.util.Objects.requireNonNull;

import dev.kindling.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, as one vector per column. A selection of a batch gathers a column only when it is first asked for, so a
 * filter costs nothing for the columns that no later step reads. Such a batch belongs to one thread.
 */
public final class Batch {
    private final @Nullable Vector[] columns;
    private final int size;
    private final @Nullable Batch source;
    private final int @Nullable [] sourceRows;
    private @Nullable IntFunction<Vector> loader;

    public Batch(List<? extends Vector> columns, int size) {
        this(columns.toArray(new Vector[0]), size, null, null);
    }

    private Batch(@Nullable Vector[] columns, int size, @Nullable Batch source, int @Nullable [] sourceRows) {
        this.columns = columns;
        this.size = size;
        this.source = source;
        this.sourceRows = sourceRows;
    }

    /** A batch whose columns are made when they are first asked for, each at most once, and perhaps never. */
    public static Batch lazy(int width, int size, IntFunction<Vector> loader) {
        Batch batch = new Batch(new Vector[width], size, null, null);
        batch.loader = loader;
        return batch;
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        Vector column = columns[index];
        if (column == null) {
            column = loader != null
                    ? loader.apply(index)
                    : requireNonNull(source).column(index).gather(requireNonNull(sourceRows), size);
            columns[index] = column;
        }
        return column;
    }

    public List<Vector> columns() {
        return columns(0, columns.length);
    }

    public List<Vector> columns(int from, int to) {
        List<Vector> range = new ArrayList<>(to - from);
        for (int index = from; index < to; index++) {
            range.add(column(index));
        }
        return range;
    }

    /** The first {@code count} of these rows, in that order. The array must not change while the result is in use. */
    public Batch select(int[] rows, int count) {
        Vector[] pending = new Vector[columns.length];
        if (source == null) {
            return new Batch(pending, count, this, rows);
        }
        return new Batch(pending, count, source, Rows.gather(requireNonNull(sourceRows), rows, count));
    }

    /** Like {@link #select}, for rows that ascend: if all are kept, this batch is the answer. */
    public Batch keep(int[] rows, int count) {
        return count == size ? this : select(rows, count);
    }

    public Batch slice(int from, int to) {
        return keep(Rows.range(from, to), to - from);
    }

    public Batch project(int[] indexes) {
        Vector[] projected = new Vector[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            projected[i] = column(indexes[i]);
        }
        return new Batch(projected, size, null, null);
    }

    /** These columns and then those of {@code other}, which has as many rows. */
    public Batch beside(Batch other) {
        return lazy(
                width() + other.width(),
                size,
                index -> index < width() ? column(index) : other.column(index - width()));
    }

    /** The same rows in flat vectors. Any thread may read the result. */
    public Batch flatten() {
        return new Batch(Trees.map(columns(), Vector::flatten), size);
    }

    /** The same rows in flat vectors that share nothing. Any thread may read the result. */
    public Batch compact() {
        return new Batch(Trees.map(columns(), Vector::compact), size);
    }

    /** The heap bytes that the columns keep alive. */
    public long bytes() {
        long bytes = 0;
        for (Vector column : columns()) {
            bytes += column.bytes();
        }
        return bytes;
    }
}
