package dev.kindling.operator.window;

import dev.kindling.types.DataType;
import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.Vector;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A function that tells a row's place in its partition. */
public record Ranking(Kind kind, int tiles) implements WindowFunction {
    /** Which function it is. Only the last has tiles. */
    public enum Kind {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE
    }

    public Ranking(Kind kind) {
        this(kind, 1);
    }

    @Override
    public Vector compute(Partitions rows) {
        return switch (kind) {
            case ROW_NUMBER -> Rankings.rowNumber(rows);
            case RANK -> Rankings.rank(rows);
            case DENSE_RANK -> Rankings.denseRank(rows);
            case PERCENT_RANK -> Rankings.percentRank(rows);
            case CUME_DIST -> Rankings.cumulativeDistribution(rows);
            case NTILE -> Rankings.tile(rows, tiles);
        };
    }

    @Override
    public Pass begin(LargePartition partition, DataType type) {
        IntUnaryOperator peers = Edge.PEERS.follow(partition, kind == Kind.CUME_DIST);
        int size = partition.size();
        int[] peerGroups = {0};
        return switch (kind) {
            case ROW_NUMBER -> numbers(row -> row + 1);
            case RANK -> numbers(row -> peers.applyAsInt(row) + 1);
            case DENSE_RANK -> numbers(row -> peers.applyAsInt(row) == row ? ++peerGroups[0] : peerGroups[0]);
            case PERCENT_RANK -> shares(peers, Math.max(1, size - 1));
            case CUME_DIST -> shares(peers, size);
            case NTILE -> numbers(row -> Rankings.tileOf(row, size, tiles));
        };
    }

    private static Pass numbers(IntUnaryOperator ofRow) {
        return (page, first) -> new IntVector(
                IntStream.range(first, first + page.size()).map(ofRow).toArray(), page.size(), null);
    }

    private static Pass shares(IntUnaryOperator ofRow, double total) {
        return (page, first) -> new DoubleVector(
                IntStream.range(first, first + page.size())
                        .mapToDouble(row -> ofRow.applyAsInt(row) / total)
                        .toArray(),
                page.size(),
                null);
    }
}
