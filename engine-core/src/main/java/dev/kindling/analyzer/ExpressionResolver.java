package dev.kindling.analyzer;

import com.google.common.collect.ImmutableMap;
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
import dev.kindling.plan.UnresolvedExtract;
import dev.kindling.plan.UnresolvedStar;
import dev.kindling.plan.UnresolvedWindow;
import dev.kindling.types.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Resolves expressions in one scope. */
final class ExpressionResolver {
    private final Analysis analysis;
    private final Scope scope;

    /** The parameters of the lambdas around the expression, by their names in lower case. */
    private final Map<String, Expression> variables;

    ExpressionResolver(Analysis analysis, Scope scope) {
        this(analysis, scope, Map.of());
    }

    private ExpressionResolver(Analysis analysis, Scope scope, Map<String, Expression> variables) {
        this.analysis = analysis;
        this.scope = scope;
        this.variables = variables;
    }

    Analysis analysis() {
        return analysis;
    }

    /** A resolver for a lambda's body, in which its parameters, named in lower case, hide columns. */
    ExpressionResolver inLambda(Map<String, Expression> parameters) {
        return new ExpressionResolver(
                analysis,
                scope,
                ImmutableMap.<String, Expression>builder()
                        .putAll(variables)
                        .putAll(parameters)
                        .buildKeepingLast());
    }

    /** An expression that may have aggregate calls. */
    Expression resolve(Expression expression) {
        if (expression instanceof UnresolvedColumn column) {
            Expression variable =
                    column.frame() == null ? variables.get(column.parts().get(0).toLowerCase(Locale.ROOT)) : null;
            return variable == null
                    ? scope.resolve(column)
                    : Scope.intoFields(
                            variable, column.parts().subList(1, column.parts().size()));
        } else if (expression instanceof UnresolvedExtract extract) {
            return ExtractResolver.resolve(resolve(extract.value()), resolve(extract.key()));
        } else if (expression instanceof UnresolvedWindow window) {
            return WindowResolver.resolve(window, this);
        } else if (expression instanceof UnresolvedAlias alias) {
            return resolve(alias.value());
        } else if (expression instanceof UnresolvedCall call) {
            return LambdaResolver.resolve(call, this, analysis.ids())
                    .orElseGet(() -> FunctionResolver.resolve(call, arguments(call), this));
        } else if (expression instanceof UnresolvedStar || expression instanceof SortOrder) {
            throw new KindlingException(
                    "INVALID_USAGE_OF_STAR_OR_REGEX",
                    expression.show(Notation.forNames()) + " cannot be used as a value.");
        }
        return TypeChecks.check(expression.mapChildren(this::resolve));
    }

    /** The call's arguments, resolved and with stars expanded. An alias stays, as it may name a struct's field. */
    List<Expression> arguments(UnresolvedCall call) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (argument instanceof UnresolvedAlias alias && call.name().equalsIgnoreCase("struct")) {
                arguments.add(analysis.ids()
                        .alias(resolve(alias.value()), alias.names().get(0)));
            } else if (!(argument instanceof UnresolvedStar star)) {
                arguments.add(resolve(argument));
            } else if (call.name().equalsIgnoreCase("count")
                    && !call.modifiers().distinct()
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
