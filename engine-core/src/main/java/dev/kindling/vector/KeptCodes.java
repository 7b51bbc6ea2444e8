package dev.kindling.vector;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A column of strings that is gathered as codes, for as long as its rows come from a few small dictionaries. The rows of a
 * single dictionary keep that very one, so that whoever has worked on its entries need not do so again.
 */
final class KeptCodes {
    private static final int MOST_ENTRIES = 2048;
    private static final long MOST_BYTES = 128 << 10;
    /** Any append may turn all rows into plain strings at once, which their owner has not reserved memory for. */
    private static final long MOST_PLAIN_BYTES = 32 << 20;

    /** Where the entries of each dictionary so far begin in {@link #entries}. */
    private final IdentityHashMap<Vector, Integer> offsets = new IdentityHashMap<>(2);

    private final int expected;
    private @Nullable BytesVector entries;
    private int[] codes = new int[0];
    private long[] nulls = new long[0];
    private int size;
    /** What all those dictionaries keep alive. */
    private long dictionaryBytes;

    private int measuredRows;
    private long measuredBytes;

    KeptCodes(int expected) {
        this.expected = expected;
    }

    /** An empty column that knows these dictionaries, and so gives the same one. */
    KeptCodes successor(int capacity) {
        KeptCodes next = new KeptCodes(capacity);
        next.offsets.putAll(offsets);
        next.entries = entries;
        next.dictionaryBytes = dictionaryBytes;
        return next;
    }

    /** Returns false, and appends nothing, if these rows cannot be kept as codes. */
    boolean append(Vector source, int from, int to) {
        int count = to - from;
        if (count == 0) {
            return true;
        }
        if (source instanceof DictionaryVector coded && admit((BytesVector) coded.dictionary(), count)) {
            reserve(count);
            System.arraycopy(coded.codes(), from, codes, size, count);
            shift(count, requireNonNull(offsets.get(coded.dictionary())));
        } else if (source instanceof ConstantVector constant && constant.value().isNull(0)) {
            reserve(count);
        } else {
            return false;
        }
        if (source.nulls != null) {
            Nulls.copy(source.nulls, from, to, nulls, size);
        }
        size += count;
        return true;
    }

    private boolean admit(BytesVector dictionary, int count) {
        // The size comes first, so that a large dictionary is never searched for its longest entry.
        if (dictionary.size() > MOST_ENTRIES
                || ((long) size + count) * Math.max(longest(), dictionary.longest()) > MOST_PLAIN_BYTES) {
            return false;
        }
        if (offsets.containsKey(dictionary)) {
            return true;
        }
        int known = entries == null ? 0 : entries.size();
        if (known + dictionary.size() > MOST_ENTRIES || dictionaryBytes + dictionary.bytes() > MOST_BYTES) {
            return false;
        }
        offsets.put(dictionary, known);
        dictionaryBytes += dictionary.bytes();
        entries = entries == null ? dictionary : joined(entries, dictionary);
        return true;
    }

    private static BytesVector joined(BytesVector first, BytesVector second) {
        BytesBuilder both = new BytesBuilder(first.size() + second.size());
        both.appendAll(first);
        both.appendAll(second);
        return (BytesVector) both.build();
    }

    private void reserve(int count) {
        if (count > codes.length - size) {
            codes = Arrays.copyOf(codes, Math.max(Math.addExact(size, count), Math.max(expected, 2 * size)));
            nulls = Arrays.copyOf(nulls, (codes.length + 63) >>> 6);
        }
    }

    private void shift(int count, int offset) {
        for (int row = size; offset != 0 && row < size + count; row++) {
            codes[row] += offset;
        }
    }

    long bytes() {
        return dictionaryBytes + (long) Integer.BYTES * codes.length;
    }

    /** The most that the rows could take as plain strings, which is how they go to disk. */
    long plainBytes() {
        return size * (8L + longest());
    }

    private int longest() {
        return entries == null ? 0 : entries.longest();
    }

    /** By how much {@link #plainBytes} is too high. Each row is measured once. */
    long overestimate() {
        for (; entries != null && measuredRows < size; measuredRows++) {
            measuredBytes += Nulls.isSet(nulls, measuredRows) ? 0 : entries.length(codes[measuredRows]);
        }
        return (long) size * longest() - measuredBytes;
    }

    /** Fewer rows than entries are better off as plain strings. */
    Vector build() {
        if (entries == null) {
            return new BytesVector(new byte[0], new int[size], new int[size], size, Nulls.unlessEmpty(nulls));
        }
        Vector coded = new DictionaryVector(entries, codes, size, Nulls.unlessEmpty(nulls));
        return size < entries.size() ? coded.compact() : coded;
    }
}
