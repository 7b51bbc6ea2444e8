package dev.kindling.operator.join;

/**
 * What a join gives, in terms of its probe side and its build side.
 *
 * @param pairs whether matching pairs come out, with the columns of both sides
 * @param buildFirst whether the build side's columns come before the probe side's
 */
public record JoinShape(boolean pairs, Alone probeRows, Alone buildRows, boolean buildFirst) {
    /** Which rows of one side come out by themselves. Beside pairs, they are padded with nulls. */
    public enum Alone {
        NONE,
        MATCHED,
        UNMATCHED
    }
}
