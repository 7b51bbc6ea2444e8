package dev.kindling.plan;

import dev.kindling.types.DataType;
import java.util.List;
import java.util.Locale;

/**
 * Applies lambdas to the elements of an array or a map, which is the first argument. It fails only where a call among
 * its descendants does.
 *
 * @param arguments the values, and then the {@link Lambda}s
 * @param spreads whether the elements are structs whose fields are the lambda's parameters, as a map's entries are.
 *     Otherwise the parameters are the element and, if there is a second, its index.
 */
public record HigherOrderCall(Kind kind, List<Expression> arguments, boolean spreads, DataType type)
        implements Expression {
    /** What is done with the lambda's results. */
    public enum Kind {
        /** The lambda's value for each element. */
        TRANSFORM,
        /** The elements for which the lambda is true. */
        FILTER,
        /** Whether the lambda is true for any element. */
        EXISTS,
        /** Whether the lambda is true for every element. */
        FORALL,
        /** Takes the array, the first state, a lambda that merges an element into the state, and one that finishes. */
        AGGREGATE,
        /** Takes a lambda that compares two elements. */
        ARRAY_SORT
    }

    /** The lambda at a position among all arguments. */
    public Lambda lambda(int position) {
        return (Lambda) arguments.get(position);
    }

    @Override
    public boolean nullable() {
        boolean keepsList = kind == Kind.TRANSFORM || kind == Kind.FILTER || kind == Kind.ARRAY_SORT;
        return keepsList ? arguments.get(0).nullable() : Expression.super.nullable();
    }

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public HigherOrderCall withChildren(List<Expression> children) {
        return new HigherOrderCall(kind, children, spreads, type);
    }

    @Override
    public String show(Notation notation) {
        return notation.call(kind.name().toLowerCase(Locale.ROOT), arguments);
    }
}
