package dev.kindling.vector;

import org.jspecify.annotations.Nullable;

/** Booleans as bytes that are 0 or 1, so that they can be added up without a branch. */
public final class BooleanVector extends Vector {
    private final byte[] values;

    public BooleanVector(byte[] values, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public byte[] values() {
        return values;
    }

    public boolean get(int row) {
        return values[row] != 0;
    }

    /** Puts the numbers of the rows that are true into {@code rows}, and returns how many there are. */
    public int selectTrue(int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += nulls == null ? values[row] : values[row] & (int) (~nulls[row >>> 6] >>> row);
        }
        return count;
    }

    @Override
    public Storage storage() {
        return Storage.BOOLEAN;
    }

    @Override
    public BooleanVector gather(int[] rows, int count) {
        byte[] gathered = new byte[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return new BooleanVector(gathered, count, Nulls.gather(nulls, rows, count));
    }

    @Override
    public BooleanVector withNulls(long @Nullable [] newNulls) {
        return new BooleanVector(values, size, newNulls);
    }

    @Override
    public BooleanBuilder newBuilder(int capacity) {
        return new BooleanBuilder(capacity);
    }

    @Override
    public long bytes() {
        return values.length;
    }
}
