package dev.kindling.key;

/** Finds the rows that brought new keys to a {@link KeyIndex}. */
public final class NewKeys {
    private NewKeys() {}

    /** The rows at which each of the ids from {@code known} up to {@code total} first stands. */
    public static int[] firstRows(int[] ids, int known, int total) {
        int[] rows = new int[total - known];
        for (int row = 0, found = 0; found < rows.length; row++) {
            rows[found] = row;
            found += ids[row] == known + found ? 1 : 0;
        }
        return rows;
    }
}
