package dev.kindling.vector;

import org.jspecify.annotations.Nullable;

/**
 * Arrays or maps, each a range of one vector of elements. That vector may hold elements that belong to no row, so code
 * that works on all elements at once calls {@link #packed} first.
 */
public final class ListVector extends Vector {
    private final Vector elements;
    private final int[] starts;
    private final int[] ends;

    /** Wraps the arrays, which must not change afterwards. A row is the elements from its start up to its end. */
    public ListVector(Vector elements, int[] starts, int[] ends, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.elements = elements.flatten();
        this.starts = starts;
        this.ends = ends;
    }

    /** The flat vector that all rows are ranges of. */
    public Vector elements() {
        return elements;
    }

    /** Where a row starts in {@link #elements}. */
    public int start(int row) {
        return starts[row];
    }

    /** Where a row ends in {@link #elements}, exclusive. */
    public int end(int row) {
        return ends[row];
    }

    /** The number of elements of a row, which is 0 for a null row. */
    public int length(int row) {
        return isNull(row) ? 0 : ends[row] - starts[row];
    }

    /** Whether the elements are just those of the rows that are not null, in row order. */
    public boolean isPacked() {
        int position = 0;
        for (int row = 0; row < size; row++) {
            if (starts[row] != position || ends[row] != position + length(row)) {
                return false;
            }
            position = ends[row];
        }
        return position == elements.size;
    }

    /** The same lists over a vector that holds just the elements of the rows that are not null, in row order. */
    public ListVector packed() {
        if (isPacked()) {
            return this;
        }
        int[] newStarts = new int[size];
        int[] newEnds = new int[size];
        int total = 0;

        for (int row = 0; row < size; row++) {
            newStarts[row] = total;
            total = Math.addExact(total, length(row));
            newEnds[row] = total;
        }

        int[] positions = new int[total];
        for (int row = 0; row < size; row++) {
            for (int at = newStarts[row]; at < newEnds[row]; at++) {
                positions[at] = starts[row] + at - newStarts[row];
            }
        }
        return new ListVector(elements.gather(positions, total), newStarts, newEnds, size, nulls);
    }

    /** The same ranges over other elements. */
    public ListVector withElements(Vector newElements) {
        return new ListVector(newElements, starts, ends, size, nulls);
    }

    @Override
    public Storage storage() {
        return Storage.LIST;
    }

    @Override
    public ListVector gather(int[] rows, int count) {
        return gather(rows, count, Nulls.gather(nulls, rows, count));
    }

    @Override
    ListVector gather(int[] rows, int count, long @Nullable [] gatheredNulls) {
        return new ListVector(
                elements, Rows.gather(starts, rows, count), Rows.gather(ends, rows, count), count, gatheredNulls);
    }

    @Override
    public ListVector withNulls(long @Nullable [] newNulls) {
        return new ListVector(elements, starts, ends, size, newNulls);
    }

    @Override
    public ListBuilder newBuilder(int capacity) {
        return new ListBuilder(elements.newBuilder(capacity), capacity);
    }

    @Override
    public long bytes() {
        return elements.bytes() + 8L * starts.length;
    }
}
