package dev.kindling.analyzer;

import dev.kindling.plan.Expression;
import dev.kindling.plan.HigherOrderCall;
import dev.kindling.plan.Lambda;
import dev.kindling.plan.LambdaVariable;
import dev.kindling.plan.Literal;
import dev.kindling.types.ArrayType;
import dev.kindling.types.SimpleType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Serves the functions that stand for an expression in which one operand occurs several times, as {@code nullif} does. */
final class RepeatedOperand {
    /** A larger operand is not copied, or nested calls would double the expression at each level. */
    private static final int MOST_COPIED_NODES = 200;

    /** No parameter that a user writes has such a name. */
    private static final String NAME = "`operand";

    private RepeatedOperand() {}

    /** What {@code body} makes of the operand. A random or large one goes through a lambda, and is computed once. */
    static Expression bind(Expression operand, UnaryOperator<Expression> body) {
        if (operand.isDeterministic() && operand.collect(Expression.class).size() <= MOST_COPIED_NODES) {
            return body.apply(operand);
        }
        LambdaVariable value = new LambdaVariable(NAME, operand.type(), operand.nullable());
        Lambda lambda = new Lambda(List.of(value), body.apply(value));
        Expression results = new HigherOrderCall(
                HigherOrderCall.Kind.TRANSFORM,
                List.of(StructRewrites.array(List.of(operand)), lambda),
                false,
                new ArrayType(lambda.type(), lambda.nullable()));
        return ExtractResolver.resolve(results, Literal.of(0, SimpleType.INT));
    }
}
