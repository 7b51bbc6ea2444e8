package dev.kindling.plan;

import dev.kindling.types.DataType;

/** A constant such as {@code DATE '2024-01-31'}, whose value may depend on the session's time zone. */
public record UnresolvedDateTime(String text, DataType type) implements UnresolvedExpression, Leaf<Expression> {
    @Override
    public String show(Notation notation) {
        return type.sql() + " '" + text + "'";
    }
}
