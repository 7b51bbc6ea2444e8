package dev.kindling.plan;

/** An expression that is a column of its plan's output. */
public sealed interface NamedExpression extends Expression permits Attribute, Alias {
    String name();

    /** The column, as the plan above refers to it. */
    Attribute toAttribute();

    /** What is computed, without the name. */
    Expression value();
}
