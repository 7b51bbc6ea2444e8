package dev.kindling.key;

import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.vector.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct keys of one or more columns from 0, in the order in which they first come. Null equals null.
 *
 * <p>Every key becomes a few words. A number is its own bits. A string or a nested value is first numbered on its own,
 * once for each dictionary entry where there is a dictionary, and is then that number.
 */
public final class KeyIndex {
    /** Where one column lies in a key's words. Strings and nested values have a numbering, which covers null. */
    record Field(
            int position,
            int bits,
            int nullPosition,
            @Nullable BytesNumbering values) {}

    final List<Field> fields = new ArrayList<>();
    final int width;
    final WordNumbering words;

    public KeyIndex(List<DataType> types) {
        int[] positions = new int[types.size()];
        int position = 0;
        for (int bits : new int[] {128, 64, 32}) {
            for (int column = 0; column < types.size(); column++) {
                if (bitsOf(types.get(column)) == bits) {
                    positions[column] = position;
                    position += bits;
                }
            }
        }
        for (int column = 0; column < types.size(); column++) {
            DataType type = types.get(column);
            BytesNumbering values = isNumberedAlone(type) ? new BytesNumbering() : null;
            boolean hasNullBit = values == null && types.size() > 1;
            fields.add(new Field(positions[column], bitsOf(type), hasNullBit ? position++ : -1, values));
        }
        width = Math.max(1, (position + 63) / 64);
        words = new WordNumbering(width);
    }

    private static boolean isNumberedAlone(DataType type) {
        return switch (Storage.of(type)) {
            case BYTES, LIST, STRUCT -> true;
            default -> false;
        };
    }

    private static int bitsOf(DataType type) {
        return switch (Storage.of(type)) {
            case LONG, DOUBLE -> 64;
            case DECIMAL -> ((DecimalType) type).precision() > DecimalType.MAX_LONG_DIGITS ? 128 : 64;
            default -> 32;
        };
    }

    /** A cursor for one thread. While nothing is added, any number of threads may each look keys up through one. */
    public KeyCursor newCursor() {
        return new KeyCursor(this);
    }

    /** Says that there will be about this many keys in all. */
    public void expect(int keys) {
        Objects.requireNonNullElse(soleValues(), words).expect(keys);
    }

    /** The number of distinct keys. */
    public int size() {
        BytesNumbering sole = soleValues();
        return sole != null ? sole.size() : words.size();
    }

    public long bytes() {
        long bytes = words.bytes();
        for (Field field : fields) {
            bytes += field.values() == null ? 0 : field.values().bytes();
        }
        return bytes;
    }

    /** The numbering of the only column, if it has one. That then numbers the keys, and no words are needed. */
    @Nullable
    BytesNumbering soleValues() {
        return fields.size() == 1 ? fields.get(0).values() : null;
    }
}
