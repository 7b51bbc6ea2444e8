package dev.kindling.key;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.vector.BooleanVector;
import dev.kindling.vector.DecimalVector;
import dev.kindling.vector.DictionaryVector;
import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's access to a {@link KeyIndex}. The ids that it returns are valid until its next call. */
public final class KeyCursor {
    private final KeyIndex index;
    private final @Nullable Vector[] dictionaries;

    /** Per column and dictionary code: the value's id plus two, or 0 if it has not been looked up. */
    private final int[][] idsOfCodes;

    private int[] ids = new int[0];
    private long[] words = new long[0];
    private long[] stringWords = new long[0];

    KeyCursor(KeyIndex index) {
        this.index = index;
        dictionaries = new Vector[index.fields.size()];
        idsOfCodes = new int[index.fields.size()][];
    }

    /** The id of each row's key, with new keys added. */
    @CanIgnoreReturnValue
    public int[] add(List<Vector> keys, int count) {
        return number(keys, count, true);
    }

    /** The id of each row's key, or -1 for a key that is absent. A cursor that finds must not add afterwards. */
    public int[] find(List<Vector> keys, int count) {
        return number(keys, count, false);
    }

    private int[] number(List<Vector> keys, int count, boolean add) {
        if (ids.length < count) {
            ids = new int[count];
            words = new long[Math.multiplyExact(count, index.width)];
            stringWords = new long[2 * count];
        }
        BytesNumbering sole = index.soleValues();
        if (sole != null) {
            numberValues(sole, 0, keys.get(0), add);
        } else if (keys.size() == 1 && index.width == 1) {
            Vector key = keys.get(0).flatten();
            index.words.number(lowWords(key, words), key.nulls(), count, ids, add);
        } else {
            Arrays.fill(words, 0, count * index.width, 0);
            for (int column = 0; column < keys.size(); column++) {
                pack(column, keys.get(column), add);
            }
            index.words.number(words, keys.size() == 1 ? keys.get(0).nulls() : null, count, ids, add);
        }
        return ids;
    }

    /** The lowest word of each value: the vector's own array if it has one, and otherwise {@code scratch}. */
    private static long[] lowWords(Vector key, long[] scratch) {
        if (key instanceof LongVector longs) {
            return longs.values();
        } else if (key instanceof DecimalVector decimals) {
            return decimals.lows();
        } else if (key instanceof IntVector ints) {
            int[] values = ints.values();
            for (int row = 0; row < key.size(); row++) {
                scratch[row] = values[row];
            }
        } else if (key instanceof DoubleVector doubles) {
            for (int row = 0; row < key.size(); row++) {
                scratch[row] = VectorOrder.canonicalBits(doubles.get(row));
            }
        } else {
            for (int row = 0; row < key.size(); row++) {
                scratch[row] = ((BooleanVector) key).values()[row];
            }
        }
        return scratch;
    }

    private void pack(int column, Vector key, boolean add) {
        KeyIndex.Field field = index.fields.get(column);
        int count = key.size();
        if (field.values() != null) {
            numberValues(field.values(), column, key, add);
            place(lowWords(new IntVector(ids, count, null), stringWords), null, count, field.position(), field.bits());
            return;
        }
        Vector flat = key.flatten();
        place(lowWords(flat, stringWords), flat.nulls(), count, field.position(), field.bits());
        if (field.bits() > Long.SIZE) {
            for (int row = 0; row < count; row++) {
                stringWords[row] = ((DecimalVector) flat).high(row);
            }
            place(stringWords, flat.nulls(), count, field.position() + Long.SIZE, Long.SIZE);
        }
        for (int row = 0; flat.nulls() != null && field.nullPosition() >= 0 && row < count; row++) {
            words[row * index.width + field.nullPosition() / Long.SIZE] |=
                    flat.isNull(row) ? 1L << field.nullPosition() : 0;
        }
    }

    private void place(long[] values, long @Nullable [] nulls, int count, int position, int bits) {
        long mask = bits < Long.SIZE ? (1L << bits) - 1 : -1;
        int width = index.width;
        int word = position / Long.SIZE;
        for (int row = 0; row < count; row++) {
            words[row * width + word] |= Nulls.isSet(nulls, row) ? 0 : (values[row] & mask) << position;
        }
    }

    private void numberValues(BytesNumbering values, int column, Vector key, boolean add) {
        if (!(key instanceof DictionaryVector coded) || !isWorthCaching(column, coded)) {
            values.number(CanonicalKeys.asBytes(key), ids, add, stringWords);
            return;
        }
        int[] known = idsOfCodes[column];
        int[] codes = coded.codes();
        for (int row = 0; row < key.size(); row++) {
            if (key.isNull(row)) {
                ids[row] = values.idOfNull(add);
                continue;
            }
            if (known[codes[row]] == 0) {
                int[] id = new int[1];
                values.number(
                        CanonicalKeys.asBytes(coded.dictionary().slice(codes[row], codes[row] + 1)),
                        id,
                        add,
                        stringWords);
                known[codes[row]] = id[0] + 2;
            }
            ids[row] = known[codes[row]] - 2;
        }
    }

    /** A dictionary pays once it is much smaller than the batch, or comes a second time. */
    private boolean isWorthCaching(int column, DictionaryVector coded) {
        if (dictionaries[column] == coded.dictionary()) {
            return true;
        }
        dictionaries[column] = coded.dictionary();
        idsOfCodes[column] = new int[coded.dictionary().size()];
        return coded.dictionary().size() < coded.size() / 8;
    }
}
