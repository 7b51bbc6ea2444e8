package dev.kindling.analyzer;

import dev.kindling.error.KindlingException;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Call;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Notation;
import dev.kindling.plan.UnresolvedCall;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Resolves calls of aggregate functions, with their DISTINCT, FILTER, IGNORE NULLS and WITHIN GROUP. */
final class AggregateResolver {
    private AggregateResolver() {}

    static Set<String> names() {
        return Set.of();
    }

    /** Nothing, if the function is no aggregate. The arguments are resolved, and the modifiers are not. */
    static Optional<Expression> resolve(
            String name, List<Expression> arguments, UnresolvedCall.Modifiers modifiers, ExpressionResolver resolver) {
        List<FunctionDefinition> overloads = resolver.analysis().overloads(name);
        if (overloads.isEmpty() || !overloads.get(0).is(FunctionDefinition.Trait.AGGREGATE)) {
            return Optional.empty();
        }
        AggregateCall call = (AggregateCall) Call.of(overloads, arguments);
        if (arguments.stream().anyMatch(argument -> argument.anyMatch(AggregateCall.class::isInstance))) {
            throw new KindlingException(
                    "NESTED_AGGREGATE_FUNCTION",
                    "An aggregate cannot hold another, as in " + call.show(Notation.forNames()) + ".");
        }
        Expression filter =
                modifiers.filter() == null ? null : resolver.condition(modifiers.filter(), "an aggregate's filter");
        return Optional.of(
                new AggregateCall(call.function(), call.arguments(), call.type(), modifiers.distinct(), filter));
    }
}
