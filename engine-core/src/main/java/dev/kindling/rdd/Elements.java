package dev.kindling.rdd;

import dev.kindling.error.KindlingException;
import java.util.function.BiFunction;

/** What the API tells the engine about its own element classes: how to make a pair, and how to store the rest. */
public record Elements(BiFunction<Object, Object, Object> pairs, ElementCodec codec) {
    Object pair(Object key, Object value) {
        return pairs.apply(key, value);
    }

    @SuppressWarnings("unchecked") // Any key and any value is an Object.
    static KeyValue<Object, Object> asPair(Object element) {
        if (!(element instanceof KeyValue)) {
            throw new KindlingException(
                    "INVALID_EXTERNAL_TYPE", "A PairRdd must hold pairs, and holds " + element + ".");
        }
        return (KeyValue<Object, Object>) element;
    }
}
