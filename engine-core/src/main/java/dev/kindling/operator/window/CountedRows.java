package dev.kindling.operator.window;

import dev.kindling.vector.Nulls;
import dev.kindling.vector.Rows;
import dev.kindling.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Numbers the rows that a function does not ignore, so that ignoring any number of rows takes no time. */
final class CountedRows {
    private static final CountedRows ALL = new CountedRows(new int[0], null);

    private final int[] rows;
    /** For each row and for the end: how many rows before it count. Null if all do. */
    private final int @Nullable [] before;

    private CountedRows(int[] rows, int @Nullable [] before) {
        this.rows = rows;
        this.before = before;
    }

    /** The first {@code count} of these ascending rows, out of {@code size}. */
    static CountedRows of(int[] rows, int count, int size) {
        return count == size ? ALL : new CountedRows(rows, Rows.bucketStarts(rows, count, size));
    }

    static CountedRows of(Vector values, boolean ignoreNulls) {
        long[] nulls = values.nulls();
        if (!ignoreNulls || nulls == null) {
            return ALL;
        }
        int[] present = new int[values.size()];
        return of(present, Nulls.selectPresent(nulls, values.size(), present), values.size());
    }

    int before(int row) {
        return before == null ? row : before[row];
    }

    int[] renumber(int[] edges) {
        return before == null ? edges : Rows.gather(before, edges, edges.length);
    }

    /** The row that has this number. */
    int row(int number) {
        return before == null ? number : rows[number];
    }
}
