package dev.kindling.format.csv;

import dev.kindling.format.text.TextInput;
import dev.kindling.value.Words;

/**
 * The positions in a chunk of the bytes that may mean something: separators, quotes and line breaks, and a few others.
 * They are found for a window at a time, with no branch that depends on a single byte.
 */
final class Marks {
    static final int WINDOW_BYTES = 4096;

    /** The window's positions are those from {@link #next} up to {@link #count}. */
    final int[] positions = new int[WINDOW_BYTES + Long.SIZE];

    int next;
    int count;

    private final byte separator;
    private final byte quote;
    private final byte[] flags = new byte[WINDOW_BYTES];
    private byte[] bytes = new byte[0];
    private int limit;
    private int windowEnd;

    Marks(int separator, int quote) {
        this.separator = (byte) (separator & 0x7F);
        this.quote = (byte) (quote & 0x7F);
    }

    void reset(TextInput input) {
        bytes = input.bytes();
        limit = input.limit();
        windowEnd = input.position();
        next = 0;
        count = 0;
    }

    /** Takes the first mark from {@code from} on, or gives the chunk's limit. */
    int take(int from) {
        while (true) {
            while (next < count) {
                int position = positions[next++];
                if (position >= from) {
                    return Math.min(position, limit);
                }
            }
            if (windowEnd >= limit) {
                return limit;
            }
            fill();
        }
    }

    /** The window's next mark, or -1. */
    int peek() {
        return next < count ? positions[next] : -1;
    }

    /** Drops the marks before a position. */
    void skipTo(int position) {
        while (next < count && positions[next] < position) {
            next++;
        }
        windowEnd = Math.max(windowEnd, position);
    }

    private void fill() {
        int end = Math.min(limit, windowEnd + WINDOW_BYTES);
        int length = (end - windowEnd + Long.SIZE - 1) & -Long.SIZE;
        System.arraycopy(bytes, windowEnd, flags, 0, length);
        flag(flags, length, separator, quote);
        int found = 0;
        for (int block = windowEnd; block < end; block += Long.SIZE) {
            long bits = bitsOf(block - windowEnd);
            int after = found + Long.bitCount(bits);
            // Four at a time, past the last one if need be, as the loop's end is what the processor cannot foresee.
            for (; found < after; found += 4) {
                for (int i = 0; i < 4; i++) {
                    positions[found + i] = block + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                }
            }
            found = after;
        }
        next = 0;
        count = found;
        windowEnd = end;
    }

    /** Leaves the top bit clear in just the marks. The JIT turns this loop into vector instructions. */
    private static void flag(byte[] window, int length, byte separator, byte quote) {
        for (int at = 0; at < length; at++) {
            int found = window[at];
            int low = found & 0x7F;
            window[at] = (byte) (((low ^ separator) + 0x7F) & ((low ^ quote) + 0x7F) & ((low + (0x7F - '\r')) | found));
        }
    }

    private long bitsOf(int block) {
        long bits = 0;
        for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
            bits |= (((Words.get(flags, block + at) & Words.HIGH_BITS) * 0x0002040810204081L) >>> 56) << at;
        }
        return ~bits;
    }
}
