package dev.kindling.key;

import java.util.Arrays;

/** Finds the rows that brought new keys to a {@link KeyIndex}. */
public final class NewKeys {
    private NewKeys() {}

    /** The rows at which each of the ids from {@code known} up to {@code total} first stands. */
    public static int[] firstRows(int[] ids, int count, int known, int total) {
        // From the last row back, so that the first of each stays. Rows of known keys all land in one spare slot.
        int[] rows = new int[total - known + 1];
        for (int row = count - 1; row >= 0; row--) {
            int place = ids[row] - total;
            int isNew = ~(ids[row] - known) >> 31;
            rows[rows.length - 1 + (place & isNew)] = row;
        }
        return Arrays.copyOf(rows, total - known);
    }
}
