package dev.kindling.operator.window;

import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.Rows;
import dev.kindling.vector.Vector;

/** Computes each {@link Ranking} over partitions that are in memory. */
final class Rankings {
    private Rankings() {}

    static Vector rowNumber(Partitions rows) {
        return countedFromStart(Rows.range(0, rows.size()), rows);
    }

    static Vector rank(Partitions rows) {
        return countedFromStart(rows.peerEdges(false), rows);
    }

    private static IntVector countedFromStart(int[] places, Partitions rows) {
        int[] starts = rows.partitionEdges(false);
        for (int row = 0; row < places.length; row++) {
            places[row] += 1 - starts[row];
        }
        return new IntVector(places, places.length, null);
    }

    static Vector denseRank(Partitions rows) {
        int[] peers = rows.peerEdges(false);
        int[] ranks = new int[rows.size()];
        for (int partition = 0; partition < rows.count(); partition++) {
            int rank = 0;
            for (int row = rows.start(partition); row < rows.end(partition); row++) {
                rank += peers[row] == row ? 1 : 0;
                ranks[row] = rank;
            }
        }
        return new IntVector(ranks, ranks.length, null);
    }

    static Vector percentRank(Partitions rows) {
        return shares(rows.peerEdges(false), 1, rows);
    }

    static Vector cumulativeDistribution(Partitions rows) {
        return shares(rows.peerEdges(true), 0, rows);
    }

    /** The rows before each place, as a share of the partition's rows less {@code uncounted}. */
    private static Vector shares(int[] places, int uncounted, Partitions rows) {
        double[] shares = new double[rows.size()];
        for (int partition = 0; partition < rows.count(); partition++) {
            int start = rows.start(partition);
            double total = Math.max(1, rows.end(partition) - start - uncounted);
            for (int row = start; row < rows.end(partition); row++) {
                shares[row] = (places[row] - start) / total;
            }
        }
        return new DoubleVector(shares, shares.length, null);
    }

    static Vector tile(Partitions rows, int tiles) {
        int[] numbers = new int[rows.size()];
        for (int partition = 0; partition < rows.count(); partition++) {
            int start = rows.start(partition);
            for (int row = start; row < rows.end(partition); row++) {
                numbers[row] = tileOf(row - start, rows.end(partition) - start, tiles);
            }
        }
        return new IntVector(numbers, numbers.length, null);
    }

    /** Where the rows do not divide evenly, the first tiles have one more. */
    static int tileOf(int row, int size, int tiles) {
        int small = size / tiles;
        int inLargeTiles = (size % tiles) * (small + 1);
        return 1 + (row < inLargeTiles ? row / (small + 1) : size % tiles + (row - inLargeTiles) / small);
    }
}
