package dev.kindling.predicate;

import dev.kindling.text.ValueText;
import dev.kindling.types.DataType;
import dev.kindling.vector.Vector;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A condition on one column of a table. It is a hint: a source may return rows that fail it, since the plan still
 * filters them.
 *
 * @param values a flat vector of the column's type with no nulls: the operand, the members of a set, or nothing
 */
public record ColumnPredicate(String column, DataType type, Kind kind, Vector values) {
    /** What is asked of the column. The labels are those of Spark's pushed filters. */
    public enum Kind {
        IS_NULL("IsNull"),
        IS_NOT_NULL("IsNotNull"),
        EQUAL("EqualTo"),
        LESS("LessThan"),
        LESS_OR_EQUAL("LessThanOrEqual"),
        GREATER("GreaterThan"),
        GREATER_OR_EQUAL("GreaterThanOrEqual"),
        IN("In");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** The kind that says the same with the operands swapped. */
        public Kind mirrored() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                default -> this;
            };
        }
    }

    @Override
    public String toString() {
        List<String> texts = IntStream.range(0, values.size())
                .mapToObj(row -> ValueText.forCast(ZoneOffset.UTC).toText(values, row, type))
                .toList();
        String operand =
                kind == Kind.IN ? ", [" + String.join(",", texts) + "]" : texts.isEmpty() ? "" : "," + texts.get(0);
        return kind.label + "(" + column + operand + ")";
    }
}
