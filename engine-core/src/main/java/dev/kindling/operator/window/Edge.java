package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.key.RowOrder;
import dev.kindling.vector.Batch;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** One side of a frame. */
public interface Edge {
    /** The side of the row's partition. */
    Edge PARTITION = new OfPartition();

    /** The side of the rows that tie with the row. */
    Edge PEERS = new OfPeers();

    /** For each row: the first row of its frame, or with {@code end} the row after the last. These never descend. */
    int[] locate(Partitions rows, boolean end);

    /** The same for a large partition, whose rows must be asked for in order. */
    IntUnaryOperator follow(LargePartition rows, boolean end);

    /** See {@link #PARTITION}. */
    record OfPartition() implements Edge {
        @Override
        public int[] locate(Partitions rows, boolean end) {
            return rows.partitionEdges(end);
        }

        @Override
        public IntUnaryOperator follow(LargePartition rows, boolean end) {
            return row -> end ? rows.size() : 0;
        }
    }

    /** See {@link #PEERS}. */
    record OfPeers() implements Edge {
        @Override
        public int[] locate(Partitions rows, boolean end) {
            return rows.peerEdges(end);
        }

        @Override
        public IntUnaryOperator follow(LargePartition rows, boolean end) {
            PageCursor ahead = new PageCursor(rows.pages, rows.orderBy);
            PageCursor current = new PageCursor(rows.pages, rows.orderBy);
            RowOrder order = PageCursor.byAll(rows.orderBy.size());
            return new IntUnaryOperator() {
                private int first;
                private int after;

                @Override
                public int applyAsInt(int row) {
                    while (after <= row) {
                        first = after++;
                        while (after < rows.size() && ahead.compare(after, current, first, order) == 0) {
                            after++;
                        }
                    }
                    return end ? after : first;
                }
            };
        }
    }

    /** A number of rows on from the row. */
    record RowsAway(long distance) implements Edge {
        @Override
        public int[] locate(Partitions rows, boolean end) {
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
        }

        @Override
        public IntUnaryOperator follow(LargePartition rows, boolean end) {
            return row -> (int) Math.max(0, Math.min(rows.size(), row + distance + (end ? 1 : 0)));
        }
    }

    /** Where {@code key} reaches the row's {@code limit}. {@code order} is that of a batch of either alone. */
    record ValueAt(Evaluator limit, Evaluator key, RowOrder order) implements Edge {
        @Override
        public int[] locate(Partitions rows, boolean end) {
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
        }

        @Override
        public IntUnaryOperator follow(LargePartition rows, boolean end) {
            PageCursor limits = new PageCursor(rows.pages, List.of(limit));
            PageCursor keys = new PageCursor(rows.pages, List.of(key));
            return new IntUnaryOperator() {
                private int edge;

                @Override
                public int applyAsInt(int row) {
                    while (edge < rows.size() && keys.compare(edge, limits, row, order) < (end ? 1 : 0)) {
                        edge++;
                    }
                    return edge;
                }
            };
        }
    }
}
