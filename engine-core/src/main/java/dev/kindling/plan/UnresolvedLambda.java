package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.List;

/** An argument of a higher-order function, such as {@code (x, i) -> x + i}. */
public record UnresolvedLambda(List<String> parameters, Expression body) implements UnresolvedExpression {
    @Override
    public List<Expression> children() {
        return List.of(body);
    }

    @Override
    public UnresolvedLambda withChildren(List<Expression> children) {
        return new UnresolvedLambda(parameters, children.get(0));
    }

    @Override
    public String show(Notation notation) {
        return "(" + Trees.join(parameters) + ") -> " + body.show(notation);
    }
}
