package dev.kindling.analyzer;

import dev.kindling.error.KindlingException;
import dev.kindling.plan.Expression;
import dev.kindling.plan.GetField;
import dev.kindling.plan.Literal;
import dev.kindling.plan.Notation;
import dev.kindling.types.StructType;
import java.util.stream.IntStream;

/** Resolves {@code value[key]} and {@code value.key} by the value's type. */
final class ExtractResolver {
    private ExtractResolver() {}

    static Expression resolve(Expression value, Expression key) {
        if (key instanceof Literal literal && literal.value() instanceof String name) {
            return field(value, name);
        }
        throw KindlingException.unsupported("Indexing");
    }

    static Expression field(Expression value, String name) {
        if (!(value.type() instanceof StructType struct)) {
            throw new KindlingException(
                    "INVALID_EXTRACT_BASE_FIELD_TYPE",
                    value.show(Notation.forNames()) + " is of type "
                            + value.type().sql() + ", which has no field `" + name + "`.");
        }
        int[] matches = IntStream.range(0, struct.size())
                .filter(index -> struct.apply(index).name().equalsIgnoreCase(name))
                .toArray();
        if (matches.length > 1) {
            throw new KindlingException(
                    "AMBIGUOUS_REFERENCE_TO_FIELDS", struct.sql() + " has more than one field `" + name + "`.");
        }
        return new GetField(value, matches.length == 1 ? matches[0] : struct.fieldIndex(name));
    }
}
