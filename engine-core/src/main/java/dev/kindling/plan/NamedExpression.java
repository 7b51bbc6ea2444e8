package dev.kindling.plan;

/** An expression that is a column of its plan's output. */
public sealed interface NamedExpression extends Expression permits Attribute, Alias {
    /** The column's name in the output, which need not be unique. */
    String name();

    /** The column, as the plan above refers to it. */
    Attribute toAttribute();

    /** What is computed, without the name. */
    Expression value();
}
