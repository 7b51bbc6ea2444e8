package dev.kindling.eval;

import dev.kindling.tree.Trees;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BooleanVector;
import dev.kindling.vector.ConstantVector;
import dev.kindling.vector.Vector;
import java.util.List;

/** One expression, ready to run in one task. It is never given an empty batch. */
@FunctionalInterface
public interface Evaluator {
    /** The value for each row, as any kind of vector. */
    Vector evaluate(Batch batch);

    /** The rows for which this condition is true. */
    default Batch filter(Batch batch) {
        Vector result = evaluate(batch);
        if (result instanceof ConstantVector constant) {
            boolean holds = !constant.isNull(0) && ((BooleanVector) constant.value()).get(0);
            return holds ? batch : batch.slice(0, 0);
        }
        int[] rows = new int[batch.size()];
        return batch.keep(rows, ((BooleanVector) result.flatten()).selectTrue(rows));
    }

    static List<Vector> evaluateAll(List<Evaluator> evaluators, Batch batch) {
        return Trees.map(evaluators, evaluator -> evaluator.evaluate(batch));
    }
}
