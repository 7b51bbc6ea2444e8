package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.key.RowOrder;
import dev.kindling.vector.Batch;
import java.util.List;

/** One side of a frame. */
@FunctionalInterface
public interface Edge {
    /** The side of the row's partition. */
    Edge PARTITION = Partitions::partitionEdges;
    /** The side of the rows that tie with the row. */
    Edge PEERS = Partitions::peerEdges;

    /** For each row: the first row of its frame, or with {@code end} the row after the last. These never descend. */
    int[] locate(Partitions rows, boolean end);

    static Edge rowsAway(long distance) {
        return (rows, end) -> {
            int[] edges = new int[rows.size()];
            long shift = distance + (end ? 1 : 0);
            for (int partition = 0; partition < rows.count(); partition++) {
                int first = rows.start(partition);
                int last = rows.end(partition);
                for (int row = first; row < last; row++) {
                    edges[row] = (int) Math.max(first, Math.min(last, row + shift));
                }
            }
            return edges;
        };
    }

    /** Where {@code key} reaches the row's {@code limit}. {@code order} is that of a batch of either alone. */
    static Edge valueAt(Evaluator limit, Evaluator key, RowOrder order) {
        return (rows, end) -> {
            Batch limits = new Batch(List.of(limit.evaluate(rows.batch()).flatten()), rows.size());
            Batch keys = new Batch(List.of(key.evaluate(rows.batch()).flatten()), rows.size());
            int[] edges = new int[rows.size()];
            for (int partition = 0; partition < rows.count(); partition++) {
                int edge = rows.start(partition);
                for (int row = edge; row < rows.end(partition); row++) {
                    while (edge < rows.end(partition) && order.compare(keys, edge, limits, row) < (end ? 1 : 0)) {
                        edge++;
                    }
                    edges[row] = edge;
                }
            }
            return edges;
        };
    }
}
