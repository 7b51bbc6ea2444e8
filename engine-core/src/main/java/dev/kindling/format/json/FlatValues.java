package dev.kindling.format.json;

/** Where some scalars lie in a chunk, and of what kind each is. */
final class FlatValues {
    /** The kind of a number with a point. That of a whole number is the count of its digits. */
    static final int FRACTION = 0;

    static final int STRING = -1;
    static final int NULL = -2;
    static final int TRUTH = -3;

    private final int[] starts;
    private final int[] ends;
    private final int[] kinds;

    FlatValues(int capacity) {
        starts = new int[capacity];
        ends = new int[capacity];
        kinds = new int[capacity];
    }

    int capacity() {
        return kinds.length;
    }

    int start(int index) {
        return starts[index];
    }

    int end(int index) {
        return ends[index];
    }

    int kind(int index) {
        return kinds[index];
    }

    /** Whether the kinds from one index up to another all lie within two bounds. */
    boolean areBetween(int from, int to, int leastKind, int mostKind) {
        int outside = 0;
        for (int index = from; index < to; index++) {
            outside |= (kinds[index] - leastKind) | (mostKind - kinds[index]);
        }
        return outside >= 0;
    }

    void set(int index, int start, int end, int kind) {
        starts[index] = start;
        ends[index] = end;
        kinds[index] = kind;
    }
}
