package dev.kindling.plan;

import java.util.List;

/** A call of any kind of function, by name. */
public record UnresolvedCall(String name, List<Expression> arguments, boolean distinct)
        implements UnresolvedExpression {
    public static UnresolvedCall of(String name, Expression... arguments) {
        return new UnresolvedCall(name, List.of(arguments), false);
    }

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public UnresolvedCall withChildren(List<Expression> children) {
        return new UnresolvedCall(name, children, distinct);
    }

    @Override
    public String show(Notation notation) {
        return distinct ? name + "(DISTINCT " + notation.join(arguments) + ")" : notation.call(name, arguments);
    }
}
