package dev.kindling.vector;

import dev.kindling.value.Words;
import org.jspecify.annotations.Nullable;

/** Booleans as bytes that are 0 or 1, so that they can be added up without a branch. */
public final class BooleanVector extends Vector {
    private final byte[] values;

    /** Wraps the arrays, which must not change afterwards. {@code nulls} may be null if no row is. */
    public BooleanVector(byte[] values, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    /** The array itself, which may be longer than the vector and must not be changed. */
    public byte[] values() {
        return values;
    }

    /** The value of a row that is not null. */
    public boolean get(int row) {
        return values[row] != 0;
    }

    /** Puts the numbers of the rows that are true into {@code rows}, and returns how many there are. */
    public int selectTrue(int[] rows) {
        long[] marks = trueRows();
        int count = 0;
        for (int word = 0; word < marks.length; word++) {
            count = Rows.listMarked(marks[word], word * Long.SIZE, rows, count);
        }
        return count;
    }

    /** A new bitmap of the rows that are true. */
    public long[] trueRows() {
        long[] marks = Nulls.allocate(size);
        for (int row = 0; row < size; row += Long.BYTES) {
            long word = size - row >= Long.BYTES ? Words.get(values, row) : Words.getPartial(values, row, size - row);
            marks[row >>> 6] |= Words.toBits((word & Words.ONES) << 7) << row;
        }
        for (int word = 0; nulls != null && word < marks.length; word++) {
            marks[word] &= ~nulls[word];
        }
        return marks;
    }

    @Override
    public Storage storage() {
        return Storage.BOOLEAN;
    }

    @Override
    public BooleanVector gather(int[] rows, int count) {
        return gather(rows, count, Nulls.gather(nulls, rows, count));
    }

    @Override
    BooleanVector gather(int[] rows, int count, long @Nullable [] gatheredNulls) {
        byte[] gathered = new byte[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return new BooleanVector(gathered, count, gatheredNulls);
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
