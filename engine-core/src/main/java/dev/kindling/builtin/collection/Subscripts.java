package dev.kindling.builtin.collection;

import dev.kindling.error.BadValue;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.function.ListValue;
import dev.kindling.function.NullResult;
import dev.kindling.function.Scalar;
import dev.kindling.function.Value;
import dev.kindling.vector.VectorBuilder;
import java.util.List;

/** What {@code array[index]} and {@code map[key]} call. */
public final class Subscripts {
    private static final List<FunctionDefinition> OVERLOADS = List.copyOf(FunctionDefinition.allIn(Subscripts.class));

    private Subscripts() {}

    public static List<FunctionDefinition> overloads() {
        return OVERLOADS;
    }

    @Scalar(name = "[]", signature = "array<T>, int -> T")
    public static void element(ListValue array, int index, NullResult none, VectorBuilder out) {
        if (index < 0 || index >= array.size()) {
            throw new BadValue(
                    "INVALID_ARRAY_INDEX",
                    "The index " + index + " is outside an array of " + array.size() + " elements",
                    "Use get to get NULL instead.");
        }
        ArrayAccess.get(array, index, none, out);
    }

    @Scalar(name = "[]", signature = "map<K, V>, K -> V", safe = true)
    public static void value(ListValue map, Value key, NullResult none, VectorBuilder out) {
        MapFunctions.valueAt(map, key, none, out);
    }
}
