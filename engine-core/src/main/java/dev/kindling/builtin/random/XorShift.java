package dev.kindling.builtin.random;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.util.Random;

/** The generator that gives Spark's numbers for a seed. Unlike its parent it belongs to one thread. */
final class XorShift extends Random {
    private static final int SCRAMBLER = 0x3C074A61;

    private long state;

    XorShift(long seed) {
        super(0);
        byte[] bytes = Longs.toByteArray(seed);
        int low = Hashing.murmur3_32_fixed(SCRAMBLER).hashBytes(bytes).asInt();
        int high = Hashing.murmur3_32_fixed(low).hashBytes(bytes).asInt();
        state = ((long) high << Integer.SIZE) | Integer.toUnsignedLong(low);
    }

    @Override
    protected int next(int bits) {
        state ^= state << 21;
        state ^= state >>> 35;
        state ^= state << 4;
        return (int) (state & ((1L << bits) - 1));
    }
}
