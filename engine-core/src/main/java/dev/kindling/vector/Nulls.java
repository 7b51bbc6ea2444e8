package dev.kindling.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bitmaps with a set bit for each null row. Java's {@code null} is the bitmap of a vector that has no nulls. */
public final class Nulls {
    private Nulls() {}

    public static long[] allocate(int rows) {
        return new long[(rows + 63) >>> 6];
    }

    public static long[] all(int rows) {
        long[] nulls = allocate(rows);
        Arrays.fill(nulls, -1L);
        return nulls;
    }

    public static boolean isSet(long @Nullable [] nulls, int row) {
        return nulls != null && (nulls[row >>> 6] & (1L << row)) != 0;
    }

    public static void set(long[] nulls, int row) {
        nulls[row >>> 6] |= 1L << row;
    }

    /** The rows that are null in either. The result may be one of the arguments. */
    public static long @Nullable [] or(long @Nullable [] a, long @Nullable [] b) {
        if (a == null || b == null || a == b) {
            return a == null ? b : a;
        }
        long[] either = new long[Math.min(a.length, b.length)];
        for (int word = 0; word < either.length; word++) {
            either[word] = a[word] | b[word];
        }
        return either;
    }

    /** The bitmap itself, or null if it marks no row. */
    public static long @Nullable [] unlessEmpty(long[] nulls) {
        for (long word : nulls) {
            if (word != 0) {
                return nulls;
            }
        }
        return null;
    }

    static long @Nullable [] gather(long @Nullable [] nulls, int[] rows, int count) {
        if (nulls == null) {
            return null;
        }
        long[] gathered = allocate(count);
        for (int i = 0; i < count; i++) {
            gathered[i >>> 6] |= ((nulls[rows[i] >>> 6] >>> rows[i]) & 1) << i;
        }
        return unlessEmpty(gathered);
    }

    /** Puts the numbers of the rows that are not null into {@code rows}, and returns how many there are. */
    public static int selectPresent(long[] nulls, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (int) (~nulls[row >>> 6] >>> row) & 1;
        }
        return count;
    }
}
