package dev.kindling.plan;

import dev.kindling.function.FunctionDefinition;
import java.util.List;

/** A call of a user's function that has no name in the session, and so carries its definition. */
public record UnresolvedUserCall(FunctionDefinition function, List<Expression> arguments)
        implements UnresolvedExpression {
    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public UnresolvedUserCall withChildren(List<Expression> children) {
        return new UnresolvedUserCall(function, children);
    }

    @Override
    public String show(Notation notation) {
        return notation.call(function.name(), arguments);
    }
}
