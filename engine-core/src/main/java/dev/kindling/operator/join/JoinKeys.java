package dev.kindling.operator.join;

import dev.kindling.eval.Evaluator;
import dev.kindling.types.DataType;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one side of a join.
 *
 * @param nullSafe for each key, whether null matches null
 */
public record JoinKeys(List<Evaluator> evaluators, List<DataType> types, List<Boolean> nullSafe) {
    /** The rows that can match nothing. */
    long @Nullable [] unmatchable(List<Vector> keys) {
        long[] nulls = null;
        for (int i = 0; i < keys.size(); i++) {
            nulls = nullSafe.get(i) ? nulls : Nulls.or(nulls, keys.get(i).nulls());
        }
        return nulls;
    }
}
