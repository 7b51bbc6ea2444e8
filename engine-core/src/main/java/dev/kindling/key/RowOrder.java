package dev.kindling.key;

import dev.kindling.vector.Batch;
import dev.kindling.vector.BytesVector;
import dev.kindling.vector.Nulls;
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

    /**
     * The first or the second word of each row's first key. Rows whose words differ, as signed numbers and the first word
     * first, are in that order. They can be compared from one batch to another.
     */
    public long[] leadingWords(Batch batch, int wordIndex) {
        Vector column = keys.isEmpty() ? null : batch.column(keys.get(0).column());
        if (column == null || !SortWords.existFor(column) || (wordIndex > 0 && !(column instanceof BytesVector))) {
            return new long[batch.size()];
        }
        long[] words = SortWords.portable(column, wordIndex);
        SortWords.invert(words, keys.get(0).ascending() ? Long.MIN_VALUE : Long.MAX_VALUE, 0, words.length);
        Nulls.fill(column.nulls(), words.length, words, keys.get(0).nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE);
        return words;
    }

    /**
     * The rows of {@code batch} that come before the only row of {@code bound}, without some that cannot be among its first
     * {@code limit}. Most are told by one word, and the other columns are made only for the rest. It is the batch's last reader.
     */
    public Batch before(Batch batch, Batch bound, long limit) {
        Batch flat = Batch.lazy(
                batch.width(), batch.size(), column -> batch.column(column).flatten());
        long[] words = leadingWords(flat, 0);
        long last = leadingWords(bound, 0)[0];
        long most = limit < words.length ? Math.min(last, greatestAtOneEnd(words, (int) limit)) : last;
        int[] rows = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            if (words[row] <= most && (words[row] < last || compare(flat, row, bound, 0) < 0)) {
                rows[count++] = row;
            }
        }
        return batch.narrow(rows, count);
    }

    /** A word that at least {@code count} do not exceed. It is close to the least such if they rise or fall, as times do. */
    private static long greatestAtOneEnd(long[] words, int count) {
        long head = Long.MIN_VALUE;
        long tail = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            head = Math.max(head, words[i]);
            tail = Math.max(tail, words[words.length - 1 - i]);
        }
        return Math.min(head, tail);
    }

    /** The row numbers of {@code batch} in this order. Rows that tie keep their order. */
    public int[] sort(Batch batch) {
        return new RadixSorter(this, batch).sort();
    }
}
