package dev.kindling.operator.window;

import dev.kindling.eval.Evaluator;
import dev.kindling.vector.Batch;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some whole window partitions, one after another and each in its order. */
public final class Partitions {
    private final Batch rows;
    private final int[] starts;
    private final List<Evaluator> orderBy;
    private int @Nullable [] peerStarts;

    Partitions(Batch rows, int[] starts, List<Evaluator> orderBy) {
        this.rows = rows;
        this.starts = starts;
        this.orderBy = orderBy;
    }

    /** The rows that are among {@code given} or whose keys differ from those before them, and then the row count. */
    static int[] runStarts(Batch rows, List<Evaluator> keys, int[] given) {
        boolean[] isStart = new boolean[rows.size() + 1];
        for (int row : given) {
            isStart[row] = true;
        }
        for (Evaluator evaluator : keys) {
            Vector key = evaluator.evaluate(rows).flatten();
            for (int row = 1; row < rows.size(); row++) {
                isStart[row] = isStart[row] || VectorOrder.compare(key, row - 1, key, row) != 0;
            }
        }
        int[] starts = new int[isStart.length];
        int count = 0;
        for (int row = 0; row < isStart.length; row++) {
            starts[count] = row;
            count += isStart[row] ? 1 : 0;
        }
        return Arrays.copyOf(starts, count);
    }

    Batch batch() {
        return rows;
    }

    int size() {
        return rows.size();
    }

    int count() {
        return starts.length - 1;
    }

    int start(int partition) {
        return starts[partition];
    }

    int end(int partition) {
        return starts[partition + 1];
    }

    /** For each row: where its partition starts, or where it ends. */
    int[] partitionEdges(boolean end) {
        return edges(starts, end);
    }

    /** For each row: where the rows that tie with it start, or where they end. */
    int[] peerEdges(boolean end) {
        if (peerStarts == null) {
            peerStarts = runStarts(rows, orderBy, starts);
        }
        return edges(peerStarts, end);
    }

    private int[] edges(int[] runs, boolean end) {
        int[] edges = new int[size()];
        for (int row = 0, run = 0; row < edges.length; row++) {
            run += row == runs[run + 1] ? 1 : 0;
            edges[row] = runs[end ? run + 1 : run];
        }
        return edges;
    }
}
