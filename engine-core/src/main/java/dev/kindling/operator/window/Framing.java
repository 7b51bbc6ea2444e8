package dev.kindling.operator.window;

/** The two sides of a window's frame. */
public record Framing(Edge lower, Edge upper) {
    /** Each row's frame, in terms of the rows that count. */
    Ranges frames(Partitions rows, CountedRows counted) {
        return new Ranges(counted.renumber(lower.locate(rows, false)), counted.renumber(upper.locate(rows, true)));
    }
}
