package dev.kindling.function;

import dev.kindling.types.DataType;
import dev.kindling.vector.JavaValues;
import dev.kindling.vector.Vector;
import org.jspecify.annotations.Nullable;

/** What is known of an argument before any row is read: its type and, for a constant, its value as a vector of one row. */
public record Argument(DataType type, @Nullable Vector constant) {
    /** The constant as a Java object, or null if it is null or no constant. */
    public @Nullable Object value() {
        return constant == null ? null : JavaValues.PLAIN.get(constant, 0, type);
    }
}
