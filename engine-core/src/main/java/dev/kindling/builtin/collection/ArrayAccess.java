package dev.kindling.builtin.collection;

import dev.kindling.function.ListValue;
import dev.kindling.function.NullResult;
import dev.kindling.function.Scalar;
import dev.kindling.function.Value;
import dev.kindling.vector.VectorBuilder;
import dev.kindling.vector.VectorOrder;

/** Looks into arrays. */
public final class ArrayAccess {
    private ArrayAccess() {}

    @Scalar(
            name = {"size", "cardinality"},
            signature = {"array<T> -> int", "map<K, V> -> int"},
            safe = true,
            doc = "The number of elements of an array or a map.",
            example = "size(array(4, 5))",
            result = "2")
    public static int size(ListValue list) {
        return list.size();
    }

    @Scalar(
            name = "get",
            signature = "array<T>, int -> T",
            safe = true,
            doc = "The element at an index that counts from 0, or NULL if there is none.",
            example = "get(array(4, 5), 2)",
            result = "NULL")
    public static void get(ListValue array, int index, NullResult none, VectorBuilder out) {
        if (index < 0 || index >= array.size()) {
            none.set();
        } else {
            out.append(array.elements(), array.start() + index);
        }
    }

    @Scalar(
            name = "array_contains",
            signature = "array<T>, T -> boolean",
            safe = true,
            doc = "Whether an array holds a value. It is NULL if the value is not found and an element is null.",
            example = "array_contains(array(4, 5), 5)",
            result = "true")
    public static boolean contains(ListValue array, Value wanted, NullResult none) {
        boolean sawNull = false;
        for (int at = array.start(); at < array.end(); at++) {
            if (VectorOrder.compare(array.elements(), at, wanted.vector(), wanted.row()) == 0) {
                return true;
            }
            sawNull |= array.elements().isNull(at);
        }
        return sawNull && none.asBoolean();
    }
}
