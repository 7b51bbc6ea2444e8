package dev.kindling.predicate;

import dev.kindling.key.KeyCursor;
import dev.kindling.key.KeyIndex;
import dev.kindling.memory.Reservation;
import dev.kindling.types.DataType;
import dev.kindling.vector.BooleanVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Storage;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import dev.kindling.vector.VectorHash;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a join's build side, in a form that rules out most others quickly. It gives the same verdict on a key
 * wherever that stands, and so do the predicates that it makes for a source. Any number of threads may use it.
 */
public final class KeyFilter {
    /** The most keys that a source is given one by one. */
    private static final int MOST_LISTED = 1024;

    private static final int BITS_PER_KEY = 16;

    /** A bitmap of this many bits stays in cache, however few keys it has. */
    private static final long FREE_BITS = 1 << 23;

    private final DataType type;
    private final boolean keepsNulls;
    private final boolean whole;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private long rows;

    /** A bit for each number from the least key on if {@link #dense}, and otherwise a Bloom filter. */
    private long[] bits = new long[1];

    private boolean dense;
    private @Nullable Vector listed;

    private KeyFilter(DataType type, boolean keepsNulls) {
        this.type = type;
        this.keepsNulls = keepsNulls;
        whole = Storage.of(type) == Storage.INT || Storage.of(type) == Storage.LONG;
    }

    /** Reads the flat vectors of keys twice. It is empty if there is no memory for the filter. */
    public static Optional<KeyFilter> of(Iterable<Vector> keys, DataType type, boolean keepsNulls, Reservation memory) {
        KeyFilter filter = new KeyFilter(type, keepsNulls);
        keys.forEach(filter::measure);
        long span = filter.max - filter.min;
        filter.dense = filter.whole
                && filter.rows > 0
                && span >= 0
                && span < Math.max(FREE_BITS, 4 * BITS_PER_KEY * filter.rows);
        long words = filter.dense
                ? span / Long.SIZE + 1
                : Long.highestOneBit(1 + 2 * BITS_PER_KEY * filter.rows / Long.SIZE);
        if (words > 1 << 24 || !memory.tryGrow(Long.BYTES * words)) {
            return Optional.empty();
        }
        filter.bits = new long[(int) words];
        keys.forEach(filter::add);
        filter.list(keys);
        return Optional.of(filter);
    }

    private static long wholeAt(Vector keys, int row) {
        return keys instanceof LongVector longs ? longs.get(row) : ((IntVector) keys).get(row);
    }

    private void measure(Vector keys) {
        rows += keys.size();
        for (int row = 0; whole && row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                min = Math.min(min, wholeAt(keys, row));
                max = Math.max(max, wholeAt(keys, row));
            }
        }
    }

    private void add(Vector keys) {
        for (int row = 0; row < keys.size(); row++) {
            if (keys.isNull(row)) {
                continue;
            }
            if (dense) {
                long bit = wholeAt(keys, row) - min;
                bits[(int) (bit >>> 6)] |= 1L << bit;
            } else {
                long hash = VectorHash.of(keys, row);
                bits[wordOf(hash)] |= marksOf(hash);
            }
        }
    }

    private int wordOf(long hash) {
        return (int) (hash >>> 32) & (bits.length - 1);
    }

    private static long marksOf(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
    }

    private void list(Iterable<Vector> keys) {
        if (rows > MOST_LISTED || keepsNulls) {
            return;
        }
        VectorBuilder all = VectorBuilder.of(type, (int) rows);
        for (Vector some : keys) {
            for (int row = 0; row < some.size(); row++) {
                if (!some.isNull(row)) {
                    all.append(some, row);
                }
            }
        }
        listed = all.build();
    }

    /** What a source can skip data by. */
    public List<ColumnPredicate> predicates(String column) {
        if (listed != null) {
            return List.of(new ColumnPredicate(column, type, ColumnPredicate.Kind.IN, listed));
        }
        if (keepsNulls || !whole || min > max) {
            return List.of();
        }
        return List.of(
                new ColumnPredicate(column, type, ColumnPredicate.Kind.GREATER_OR_EQUAL, constant(min)),
                new ColumnPredicate(column, type, ColumnPredicate.Kind.LESS_OR_EQUAL, constant(max)));
    }

    private Vector constant(long value) {
        return Storage.of(type) == Storage.LONG
                ? new LongVector(new long[] {value}, 1, null)
                : new IntVector(new int[] {(int) value}, 1, null);
    }

    /** Finds the rows whose keys may be among these. It is for one thread. */
    public RowSelector newSelector() {
        if (dense) {
            return (keys, kept) -> withNulls(keys, kept, selectInBitmap(keys.flatten(), kept));
        }
        if (listed == null) {
            return (keys, kept) -> selectByHash(keys.flatten(), kept);
        }
        KeyCursor members = new KeyIndex(List.of(type)).newCursor();
        members.add(List.of(listed), listed.size());
        return (keys, kept) -> {
            int[] ids = members.find(List.of(keys), keys.size());
            int count = 0;
            for (int row = 0; row < keys.size(); row++) {
                kept[count] = row;
                count += ~ids[row] >>> 31;
            }
            return count;
        };
    }

    private int selectInBitmap(Vector keys, int[] kept) {
        int count = 0;
        if (keys instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < keys.size(); row++) {
                kept[count] = row;
                count += bitOf(values[row]);
            }
        } else {
            int[] values = ((IntVector) keys).values();
            for (int row = 0; row < keys.size(); row++) {
                kept[count] = row;
                count += bitOf(values[row]);
            }
        }
        return count;
    }

    /** With no branch, since a key is as likely outside the range as inside. */
    private int bitOf(long key) {
        long word = (key - min) >>> 6;
        int inside = (int) ((word - bits.length) >> 63);
        return (int) (bits[(int) word & inside] >>> (key - min)) & inside & 1;
    }

    /** Corrects a selection that was made without regard to nulls. */
    private int withNulls(Vector keys, int[] kept, int count) {
        if (keys.nulls() == null) {
            return count;
        }
        if (keepsNulls) {
            byte[] marks = new byte[keys.size()];
            for (int i = 0; i < count; i++) {
                marks[kept[i]] = 1;
            }
            for (int row = 0; row < marks.length; row++) {
                marks[row] |= (byte) (keys.isNull(row) ? 1 : 0);
            }
            return new BooleanVector(marks, marks.length, null).selectTrue(kept);
        }
        int present = 0;
        for (int i = 0; i < count; i++) {
            kept[present] = kept[i];
            present += keys.isNull(kept[i]) ? 0 : 1;
        }
        return present;
    }

    private int selectByHash(Vector keys, int[] kept) {
        long[] hashes = VectorHash.ofRows(List.of(keys), keys.size());
        int count = 0;
        for (int row = 0; row < hashes.length; row++) {
            kept[count] = row;
            count += (~bits[wordOf(hashes[row])] & marksOf(hashes[row])) == 0 ? 1 : 0;
        }
        int inRange = whole ? 0 : count;
        for (int i = 0; whole && i < count; i++) {
            kept[inRange] = kept[i];
            inRange += wholeAt(keys, kept[i]) >= min && wholeAt(keys, kept[i]) <= max ? 1 : 0;
        }
        return withNulls(keys, kept, inRange);
    }
}
