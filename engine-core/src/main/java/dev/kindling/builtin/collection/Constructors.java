package dev.kindling.builtin.collection;

import dev.kindling.function.Scalar;
import dev.kindling.function.Value;
import dev.kindling.vector.ListBuilder;

/** Makes nested values from their parts. */
public final class Constructors {
    private Constructors() {}

    @Scalar(
            name = "array",
            signature = "T... -> array<T>",
            safe = true,
            takesNulls = true,
            doc = "An array of the arguments, in their common type.",
            example = "array(1, 2.5)",
            result = "[1.0, 2.5]")
    public static void array(Value[] elements, ListBuilder out) {
        for (Value element : elements) {
            element.appendTo(out.elements());
        }
        out.endList();
    }
}
