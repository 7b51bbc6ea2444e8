package dev.kindling.key;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.memory.PagedLongs;
import dev.kindling.value.Words;

/** An open-addressing table that numbers keys of a fixed count of words. A key lies in its slot, beside its id. */
final class WordTable {
    static final int UNDECIDED = -2;

    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private static final int LOADED_AHEAD = 256;

    /** A table of up to two to this many slots stays in cache by itself. */
    private static final int CACHED_BITS = 13;

    private final int width;
    private final int stride;
    private int bits = 4;
    private int used;

    /** Per slot: the id plus one, or 0 if the slot is free, and then the key. */
    private PagedLongs slots;

    WordTable(int width) {
        this.width = width;
        stride = width + 1;
        slots = new PagedLongs(stride << bits);
    }

    /**
     * The id of the key at {@code keys[at]}. A key that is absent gets {@code newId} and is added, unless that is
     * negative.
     */
    @CanIgnoreReturnValue
    int idOf(long[] keys, int at, int newId) {
        int mask = (1 << bits) - 1;
        for (int slot = (int) (hash(keys, at) >>> -bits); ; slot = (slot + 1) & mask) {
            int base = slot * stride;
            long entry = slots.get(base);
            if (entry == 0) {
                if (newId >= 0) {
                    add(base, keys, at, newId);
                }
                return newId;
            }
            if (difference(base + 1, keys, at) == 0) {
                return (int) entry - 1;
            }
        }
    }

    /**
     * For each key, its id if it lies in the first slot that is tried, -1 if that is free, and otherwise {@link #UNDECIDED}. The slots are loaded in a short
     * loop with no branch, so that the processor waits for many cache misses at once. {@link #idOf} then finds them in cache.
     */
    void probeFirstSlots(long[] keys, int count, int[] ids) {
        for (int row = 0; row < count; row++) {
            ids[row] = (int) (hash(keys, row * width) >>> -bits) * stride;
        }
        for (int from = 0; from < count; from += LOADED_AHEAD) {
            int to = Math.min(count, from + LOADED_AHEAD);
            long loaded = 0;
            for (int row = from; bits > CACHED_BITS && row < to; row++) {
                loaded |= slots.get(ids[row]) | slots.get(ids[row] + width);
            }
            Words.consume(loaded);
            compareWithSlots(keys, from, to, ids);
        }
    }

    private void compareWithSlots(long[] keys, int from, int to, int[] ids) {
        for (int row = from; row < to; row++) {
            long difference = difference(ids[row] + 1, keys, row * width);
            int entry = (int) slots.get(ids[row]);
            int takenByOther = (int) ((difference | -difference) >> 63) & (-entry >> 31);
            ids[row] = ((entry - 1) & ~takenByOther) | (UNDECIDED & takenByOther);
        }
    }

    long bytes() {
        return slots.bytes();
    }

    private long hash(long[] keys, int at) {
        long hash = spread(keys[at]);
        if (width > 1) {
            hash = spread(hash + keys[at + 1]);
            for (int word = 2; word < width; word++) {
                hash = spread(hash + keys[at + word]);
            }
        }
        return hash;
    }

    private static long spread(long word) {
        return (word ^ (word >>> 29) ^ (word >>> 47)) * SPREAD;
    }

    private long difference(int stored, long[] keys, int at) {
        long difference = slots.get(stored) ^ keys[at];
        if (width > 1) {
            difference |= slots.get(stored + 1) ^ keys[at + 1];
            for (int word = 2; word < width; word++) {
                difference |= slots.get(stored + word) ^ keys[at + word];
            }
        }
        return difference;
    }

    private void add(int base, long[] keys, int at, int id) {
        slots.set(base, id + 1L);
        for (int word = 0; word < width; word++) {
            slots.set(base + 1 + word, keys[at + word]);
        }
        // While a table is small, room is cheaper than a second probe.
        if (++used > 1 << (bits < CACHED_BITS ? bits - 3 : bits - 1)) {
            resize(bits + (bits < 14 ? 2 : 1));
        }
    }

    /** Makes room for this many keys at once, in place of moving them all at each doubling. */
    void expect(int keys) {
        int needed = Integer.SIZE - Integer.numberOfLeadingZeros(keys) + 1;
        if (needed > bits) {
            resize(needed);
        }
    }

    private void resize(int newBits) {
        PagedLongs old = slots;
        int oldLength = stride << bits;
        bits = newBits;
        slots = new PagedLongs(Math.multiplyExact(stride, 1 << bits));
        used = 0;
        long[] key = new long[width];
        for (int base = 0; base < oldLength; base += stride) {
            if (old.get(base) != 0) {
                for (int word = 0; word < width; word++) {
                    key[word] = old.get(base + 1 + word);
                }
                idOf(key, 0, (int) old.get(base) - 1);
            }
        }
    }
}
