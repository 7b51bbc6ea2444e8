package dev.kindling.eval;

import dev.kindling.plan.Connective;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BooleanVector;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.Rows;
import dev.kindling.vector.Vector;
import java.util.List;

/** AND or OR. Each term sees only the rows that no earlier term has settled. */
final class ConnectiveEvaluator implements Evaluator {
    private final byte decisive;
    private final List<Evaluator> terms;

    ConnectiveEvaluator(Connective.Kind kind, List<Evaluator> terms) {
        decisive = (byte) (kind == Connective.Kind.OR ? 1 : 0);
        this.terms = terms;
    }

    @Override
    public Vector evaluate(Batch batch) {
        byte[] results = new byte[batch.size()];
        long[] unknown = Nulls.allocate(batch.size());
        int[] open = Rows.range(0, batch.size());
        int openCount = batch.size();
        for (int index = 0; index < terms.size() && openCount > 0; index++) {
            BooleanVector term = (BooleanVector)
                    terms.get(index).evaluate(batch.keep(open, openCount)).flatten();
            byte[] values = term.values();
            int[] stillOpen = new int[openCount];
            int count = 0;
            for (int i = 0; i < openCount; i++) {
                int row = open[i];
                stillOpen[count] = row;
                if (term.isNull(i)) {
                    Nulls.set(unknown, row);
                    count++;
                } else {
                    results[row] = values[i];
                    count += values[i] ^ decisive;
                }
            }
            open = stillOpen;
            openCount = count;
        }
        long[] nulls = Nulls.allocate(batch.size());
        for (int i = 0; i < openCount; i++) {
            nulls[open[i] >>> 6] |= unknown[open[i] >>> 6] & (1L << open[i]);
        }
        return new BooleanVector(results, results.length, Nulls.unlessEmpty(nulls));
    }
}
