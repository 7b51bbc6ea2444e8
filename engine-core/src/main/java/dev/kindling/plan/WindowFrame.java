package dev.kindling.plan;

import org.jspecify.annotations.Nullable;

/**
 * The rows around the current one that a window function sees.
 *
 * @param range whether offsets are distances between values of the ordering key, and not counts of rows
 */
public record WindowFrame(boolean range, Bound lower, Bound upper) {
    /** Every row of the partition. */
    public static final WindowFrame WHOLE_PARTITION = new WindowFrame(
            false, new Bound(Kind.UNBOUNDED_PRECEDING, null), new Bound(Kind.UNBOUNDED_FOLLOWING, null));

    /** From the partition's start to the current row, which for a range takes in the rows that tie with it. */
    public static WindowFrame upToCurrentRow(boolean range) {
        return new WindowFrame(range, WHOLE_PARTITION.lower(), new Bound(Kind.CURRENT_ROW, null));
    }

    /** Where a bound lies. */
    public enum Kind {
        /** The start of the partition. */
        UNBOUNDED_PRECEDING,
        /** An offset before the current row. */
        PRECEDING,
        /** The current row or, in a range frame, its ties too. */
        CURRENT_ROW,
        /** An offset after the current row. */
        FOLLOWING,
        /** The end of the partition. */
        UNBOUNDED_FOLLOWING
    }

    /** One end of a frame. Only {@code PRECEDING} and {@code FOLLOWING} have an offset, which is a constant. */
    public record Bound(Kind kind, @Nullable Expression offset) {
        String show(Notation notation) {
            return (offset == null ? "" : offset.show(notation) + " ")
                    + kind.name().replace('_', ' ');
        }
    }

    /** Whether neither end is bounded. */
    public boolean isWholePartition() {
        return lower.kind() == Kind.UNBOUNDED_PRECEDING && upper.kind() == Kind.UNBOUNDED_FOLLOWING;
    }

    /** The frame as SQL writes it. */
    public String show(Notation notation) {
        return (range ? "RANGE" : "ROWS") + " BETWEEN " + lower.show(notation) + " AND " + upper.show(notation);
    }
}
