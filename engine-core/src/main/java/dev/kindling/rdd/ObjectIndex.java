package dev.kindling.rdd;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Numbers distinct keys from 0, in the order in which they first come, and keeps one value with each. */
final class ObjectIndex {
    /** Per slot: the key's hash in the upper half and its id plus one in the lower, or 0 if the slot is free. */
    private long[] slots = new long[16];

    /** By id: the key, and then its value. */
    private Object[] entries = new Object[16];

    private int size;
    private int nextWeighing = 1024;

    int size() {
        return size;
    }

    /** The id of {@code key}. A new key's id is the size before the call. */
    int idOf(Object key) {
        int hash = Objects.hashCode(key) * 0x9E3779B9;
        int mask = slots.length - 1;
        for (int slot = hash >>> Integer.numberOfLeadingZeros(mask); ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0) {
                return add(slot, hash, key);
            }
            if ((int) (entry >>> 32) == hash && Objects.equals(key, key((int) entry - 1))) {
                return (int) entry - 1;
            }
        }
    }

    private int add(int slot, int hash, Object key) {
        KeyPartitioner.checkKey(key);
        entries[2 * size] = key;
        slots[slot] = (long) hash << 32 | ++size;
        if (2 * size == slots.length) {
            entries = Arrays.copyOf(entries, 2 * entries.length);
            long[] old = slots;
            slots = new long[2 * old.length];
            int mask = slots.length - 1;
            for (long entry : old) {
                int free = (int) (entry >>> 32) >>> Integer.numberOfLeadingZeros(mask);
                while (entry != 0 && slots[free] != 0) {
                    free = (free + 1) & mask;
                }
                slots[free] |= entry;
            }
        }
        return size - 1;
    }

    Object key(int id) {
        return entries[2 * id];
    }

    Object value(int id) {
        return entries[2 * id + 1];
    }

    void setValue(int id, Object value) {
        entries[2 * id + 1] = value;
    }

    /** Whether it is time to look at {@link #bytes} again. Call it once for each element taken in. */
    boolean isDueForWeighing() {
        if (--nextWeighing > 0) {
            return false;
        }
        nextWeighing = Math.min(1 << 16, Math.max(1024, size));
        return true;
    }

    long bytes() {
        List<Integer> ids = ContiguousSet.closedOpen(0, size).asList();
        return 8L * slots.length
                + ElementSizes.ofAll(Lists.transform(ids, this::key))
                + ElementSizes.ofAll(Lists.transform(ids, this::value));
    }

    Iterator<Object> pairs(Elements elements) {
        return IntStream.range(0, size)
                .mapToObj(id -> elements.pair(key(id), value(id)))
                .iterator();
    }
}
