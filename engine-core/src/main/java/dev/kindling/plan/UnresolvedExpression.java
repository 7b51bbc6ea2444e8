package dev.kindling.plan;

import dev.kindling.types.DataType;

/** An expression as the user wrote it, which the analyzer has yet to replace. */
public non-sealed interface UnresolvedExpression extends Expression {
    @Override
    default DataType type() {
        throw new IllegalStateException("Not yet resolved: " + show(Notation.forNames()));
    }
}
