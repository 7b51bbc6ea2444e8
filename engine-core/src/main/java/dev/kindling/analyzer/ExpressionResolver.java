package dev.kindling.analyzer;

import dev.kindling.error.KindlingException;
import dev.kindling.function.Coercion;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Literal;
import dev.kindling.plan.Notation;
import dev.kindling.plan.SortOrder;
import dev.kindling.plan.UnresolvedAlias;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.plan.UnresolvedColumn;
import dev.kindling.plan.UnresolvedStar;
import dev.kindling.types.SimpleType;
import java.util.ArrayList;
import java.util.List;

/** Resolves expressions in one scope. */
final class ExpressionResolver {
    private final Scope scope;

    ExpressionResolver(Scope scope) {
        this.scope = scope;
    }

    /** An expression that may have aggregate calls. */
    Expression resolve(Expression expression) {
        if (expression instanceof UnresolvedColumn column) {
            return scope.resolve(column);
        } else if (expression instanceof UnresolvedAlias alias) {
            return resolve(alias.value());
        } else if (expression instanceof UnresolvedCall call) {
            return FunctionResolver.resolve(call, arguments(call));
        } else if (expression instanceof UnresolvedStar || expression instanceof SortOrder) {
            throw new KindlingException(
                    "INVALID_USAGE_OF_STAR_OR_REGEX",
                    expression.show(Notation.forNames()) + " cannot be used as a value.");
        }
        return TypeChecks.check(expression.mapChildren(this::resolve));
    }

    private List<Expression> arguments(UnresolvedCall call) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (!(argument instanceof UnresolvedStar star)) {
                arguments.add(resolve(argument));
            } else if (call.name().equalsIgnoreCase("count")
                    && !call.distinct()
                    && star.target().isEmpty()) {
                arguments.add(Literal.of(1, SimpleType.INT));
            } else {
                arguments.addAll(scope.expand(star));
            }
        }
        return arguments;
    }

    /** An expression of one row alone. {@code place} names where it stands, for the error. */
    Expression scalar(Expression expression, String place) {
        Expression resolved = resolve(expression);
        if (resolved.anyMatch(AggregateCall.class::isInstance)) {
            throw new KindlingException(
                    "MISPLACED_AGGREGATE",
                    "An aggregate cannot stand in " + place + ", as in " + resolved.show(Notation.forNames())
                            + ". Compute it with agg first.");
        }
        return resolved;
    }

    Expression condition(Expression expression, String place) {
        return TypeChecks.condition(scalar(expression, place));
    }

    SortOrder sortOrder(SortOrder order) {
        Expression key = scalar(order.value(), "a sort");
        Coercion.requireOrderable(key.type());
        return order.withChildren(List.of(key));
    }
}
