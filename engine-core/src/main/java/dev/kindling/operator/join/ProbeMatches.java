package dev.kindling.operator.join;

import java.util.BitSet;

/** Carries which probe rows have matched from one part of a build side to the next, during one pass over those rows. */
final class ProbeMatches {
    private final BitSet matched;
    private final boolean lastPart;
    private int position;

    ProbeMatches(BitSet matched, boolean lastPart) {
        this.matched = matched;
        this.lastPart = lastPart;
    }

    /** Unites the marks of the next rows with those of earlier parts, and returns whether they are now final. */
    boolean settle(byte[] marks) {
        for (int row = 0; row < marks.length; row++) {
            if (marks[row] != 0) {
                matched.set(position + row);
            } else if (matched.get(position + row)) {
                marks[row] = 1;
            }
        }
        position = Math.addExact(position, marks.length);
        return lastPart;
    }
}
