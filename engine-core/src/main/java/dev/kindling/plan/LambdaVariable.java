package dev.kindling.plan;

import dev.kindling.types.DataType;

/**
 * A parameter of the nearest {@link Lambda} that has it. It goes by its name and has no id, so that a lambda which is
 * written twice is equal to itself. An expression that has one is not constant, though it may read no column.
 */
public record LambdaVariable(String name, DataType type, boolean nullable) implements Expression, Leaf<Expression> {
    @Override
    public String show(Notation notation) {
        return name;
    }
}
