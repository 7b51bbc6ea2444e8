package dev.kindling.key;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.memory.PagedLongs;

/** An open-addressing table that numbers keys of a fixed count of words. A key lies in its slot, beside its id. */
final class WordTable {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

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
            if (matches(base + 1, keys, at)) {
                return (int) entry - 1;
            }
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
        return (Math.multiplyHigh(word, SPREAD) ^ (word * SPREAD)) * SPREAD;
    }

    private boolean matches(int stored, long[] keys, int at) {
        long difference = slots.get(stored) ^ keys[at];
        if (width > 1) {
            difference |= slots.get(stored + 1) ^ keys[at + 1];
            for (int word = 2; word < width; word++) {
                difference |= slots.get(stored + word) ^ keys[at + word];
            }
        }
        return difference == 0;
    }

    private void add(int base, long[] keys, int at, int id) {
        slots.set(base, id + 1L);
        for (int word = 0; word < width; word++) {
            slots.set(base + 1 + word, keys[at + word]);
        }
        if (++used > 1 << (bits - 1)) {
            grow();
        }
    }

    private void grow() {
        PagedLongs old = slots;
        int oldLength = stride << bits;
        bits += bits < 14 ? 2 : 1;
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
