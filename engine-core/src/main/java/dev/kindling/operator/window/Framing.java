package dev.kindling.operator.window;

import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The two sides of a window's frame. */
public record Framing(Edge lower, Edge upper) {
    /** Each row's frame, in terms of the rows that count. */
    Ranges frames(Partitions rows, CountedRows counted) {
        return new Ranges(counted.renumber(lower.locate(rows, false)), counted.renumber(upper.locate(rows, true)));
    }

    /** The same for a large partition: given the first row and the size of one page after another, their frames. */
    BiFunction<Integer, Integer, Ranges> follow(LargePartition rows, LargePartition.Counted counted) {
        IntUnaryOperator start = lower.follow(rows, false).andThen(counted.before());
        IntUnaryOperator end = upper.follow(rows, true).andThen(counted.before());
        return (first, size) -> new Ranges(
                IntStream.range(first, first + size).map(start).toArray(),
                IntStream.range(first, first + size).map(end).toArray());
    }
}
