package dev.kindling.key;

import dev.kindling.vector.Batch;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorOrder;
import java.util.List;

/** An order of rows by some of their columns, which must be flat. */
public record RowOrder(List<Key> keys) {
    /** One column to order by. */
    public record Key(int column, boolean ascending, boolean nullsFirst) {}

    public int compare(Batch a, int i, Batch b, int j) {
        return compareFrom(0, a, i, b, j);
    }

    int compareFrom(int firstKey, Batch a, int i, Batch b, int j) {
        for (int k = firstKey; k < keys.size(); k++) {
            Key key = keys.get(k);
            Vector left = a.column(key.column());
            Vector right = b.column(key.column());
            int order = VectorOrder.compare(left, i, right, j);
            if (order != 0) {
                boolean natural = (left.isNull(i) || right.isNull(j)) ? key.nullsFirst() : key.ascending();
                return natural ? order : -order;
            }
        }
        return 0;
    }

    /** The rows of {@code batch} that come before the only row of {@code bound}. Most are told by one word. */
    public Batch before(Batch batch, Batch bound) {
        if (keys.isEmpty()) {
            return batch.slice(0, 0);
        }
        Key key = keys.get(0);
        Vector column = batch.column(key.column());
        Vector boundColumn = bound.column(key.column());
        boolean byWord = RadixSorter.hasPortableWords(column) && RadixSorter.hasPortableWords(boundColumn);
        long flip = key.ascending() ? Long.MIN_VALUE : Long.MAX_VALUE;
        long last = byWord ? RadixSorter.word(boundColumn, 0, 0) ^ flip : 0;
        int[] rows = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            boolean after = byWord && (RadixSorter.word(column, row, 0) ^ flip) > last;
            if (!after && compare(batch, row, bound, 0) < 0) {
                rows[count++] = row;
            }
        }
        return batch.keep(rows, count);
    }

    /** The row numbers of {@code batch} in this order. Rows that tie keep their order. */
    public int[] sort(Batch batch) {
        return new RadixSorter(this, batch).sort();
    }
}
