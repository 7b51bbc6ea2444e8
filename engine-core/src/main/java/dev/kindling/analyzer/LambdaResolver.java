package dev.kindling.analyzer;

import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.UnresolvedCall;
import java.util.Optional;

/** Resolves calls of higher-order functions, whose lambdas get their types from the other arguments. */
final class LambdaResolver {
    private LambdaResolver() {}

    /** Nothing, if the call is of no higher-order function. */
    static Optional<Expression> resolve(UnresolvedCall call, ExpressionResolver resolver, ColumnIds ids) {
        return Optional.empty();
    }
}
