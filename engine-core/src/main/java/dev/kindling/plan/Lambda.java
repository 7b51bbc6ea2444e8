package dev.kindling.plan;

import dev.kindling.types.DataType;
import java.util.List;

/** A function that a {@link HigherOrderCall} applies. Its type is that of its body. */
public record Lambda(List<LambdaVariable> parameters, Expression body) implements Expression {
    /** A lambda of the same parameters with another body. */
    public Lambda withBody(Expression newBody) {
        return new Lambda(parameters, newBody);
    }

    @Override
    public DataType type() {
        return body.type();
    }

    @Override
    public List<Expression> children() {
        return List.of(body);
    }

    @Override
    public Lambda withChildren(List<Expression> children) {
        return withBody(children.get(0));
    }

    @Override
    public String show(Notation notation) {
        return "(" + notation.join(parameters) + ") -> " + body.show(notation);
    }
}
