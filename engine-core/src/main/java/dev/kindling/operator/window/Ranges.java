package dev.kindling.operator.window;

import java.util.Arrays;

/** Ranges of rows, each from a row up to another. One that does not end after its start is empty. */
final class Ranges {
    private final int[] starts;
    private final int[] ends;

    Ranges(int[] starts, int[] ends) {
        this.starts = starts;
        this.ends = ends;
    }

    int[] starts() {
        return starts;
    }

    int[] ends() {
        return ends;
    }

    int count() {
        return starts.length;
    }

    int start(int range) {
        return starts[range];
    }

    int end(int range) {
        return ends[range];
    }

    int width(int range) {
        return ends[range] - starts[range];
    }

    Ranges slice(int from, int to) {
        return new Ranges(Arrays.copyOfRange(starts, from, to), Arrays.copyOfRange(ends, from, to));
    }
}
