package dev.kindling.analyzer;

import dev.kindling.builtin.Family;
import dev.kindling.error.KindlingException;
import dev.kindling.error.Spelling;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Call;
import dev.kindling.plan.Coalesce;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Generator;
import dev.kindling.plan.Literal;
import dev.kindling.plan.Notation;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.types.SimpleType;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** Turns a call by name, whose arguments are resolved, into an expression. */
final class FunctionResolver {
    private FunctionResolver() {}

    static Expression resolve(UnresolvedCall call, List<Expression> arguments) {
        String name = call.name().toLowerCase(Locale.ROOT);
        if (name.equals("coalesce") && !arguments.isEmpty()) {
            return TypeChecks.check(new Coalesce(arguments));
        } else if (Generator.named(name).isPresent()) {
            throw new KindlingException(
                    "UNSUPPORTED_GENERATOR",
                    "`" + name
                            + "` makes rows, so it must stand alone in a select or a withColumn. Give it a column of its own first.");
        }
        List<FunctionDefinition> overloads = Family.find(name);
        if (overloads.isEmpty()) {
            throw new KindlingException(
                    "UNRESOLVED_ROUTINE",
                    "There is no function `" + call.name() + "`." + Spelling.suggest(name, Family.allNames()));
        }
        Expression resolved = Call.of(overloads, needsSeed(overloads, arguments) ? List.of(newSeed()) : arguments);
        if (resolved instanceof AggregateCall aggregate) {
            if (arguments.stream().anyMatch(argument -> argument.anyMatch(AggregateCall.class::isInstance))) {
                throw new KindlingException(
                        "NESTED_AGGREGATE_FUNCTION",
                        "An aggregate cannot hold another, as in " + resolved.show(Notation.forNames()) + ".");
            }
            return new AggregateCall(
                    aggregate.function(), aggregate.arguments(), aggregate.type(), call.distinct(), null);
        } else if (call.distinct()) {
            throw new KindlingException(
                    "INVALID_SQL_SYNTAX", "DISTINCT is for aggregates, and `" + name + "` is none.");
        }
        return resolved;
    }

    /** A random function gets its seed now, so that every run and every retry of the frame draws the same numbers. */
    private static boolean needsSeed(List<FunctionDefinition> overloads, List<Expression> arguments) {
        FunctionDefinition function = overloads.get(0);
        return arguments.isEmpty()
                && function.is(FunctionDefinition.Trait.NONDETERMINISTIC)
                && function.signature().parameterText().equals("bigint");
    }

    private static Literal newSeed() {
        return Literal.of(ThreadLocalRandom.current().nextLong(), SimpleType.LONG);
    }
}
