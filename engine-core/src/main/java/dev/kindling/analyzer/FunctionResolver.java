package dev.kindling.analyzer;

import dev.kindling.builtin.Family;
import dev.kindling.config.Settings;
import dev.kindling.error.KindlingException;
import dev.kindling.error.Spelling;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.plan.Call;
import dev.kindling.plan.Connective;
import dev.kindling.plan.Expression;
import dev.kindling.plan.GroupingCall;
import dev.kindling.plan.Notation;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.plan.UnresolvedPatterns;
import dev.kindling.tree.Trees;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a call by name, whose arguments are resolved, into an expression. */
final class FunctionResolver {
    private FunctionResolver() {}

    static Expression resolve(UnresolvedCall call, List<Expression> arguments, ExpressionResolver resolver) {
        String name = call.name().toLowerCase(Locale.ROOT);
        Settings settings = resolver.analysis().settings();
        if (Generation.makesRows(name)) {
            throw new KindlingException(
                    "UNSUPPORTED_GENERATOR",
                    "`" + name
                            + "` makes rows, so it must stand alone in a select or a withColumn. Give it a column of its own first.");
        }
        if (name.equals("grouping_id") || (name.equals("grouping") && arguments.size() == 1)) {
            return new GroupingCall(name.equals("grouping_id"), arguments);
        } else if (name.equals("window_time") && arguments.size() == 1) {
            return TimeWindows.timeOf(arguments.get(0), resolver);
        } else if (TimeWindows.isWindow(call)) {
            throw KindlingException.unsupported("A time window outside of a select list, a grouping or WHERE");
        } else if (name.equals("between") && arguments.size() == 3) {
            return between(arguments, resolver);
        }
        Optional<Expression> rewritten = call.modifiers().isEmpty()
                ? ScalarRewrites.rewrite(name, arguments, settings)
                        .or(() -> TemporalRewrites.rewrite(name, arguments, settings))
                : Optional.empty();
        return rewritten.orElseGet(() -> asDefined(call, arguments, resolver));
    }

    /** A call of an aggregate or a scalar function that has a definition, as a user's does whatever its name. */
    static Expression asDefined(UnresolvedCall call, List<Expression> arguments, ExpressionResolver resolver) {
        return AggregateResolver.resolve(call, arguments, resolver)
                .orElseGet(() -> scalar(call.name().toLowerCase(Locale.ROOT), arguments, call, resolver.analysis()));
    }

    private static Expression between(List<Expression> arguments, ExpressionResolver resolver) {
        return RepeatedOperand.bind(
                arguments.get(0),
                value -> Connective.and(List.of(
                        resolver.call(">=", List.of(value, arguments.get(1))),
                        resolver.call("<=", List.of(value, arguments.get(2))))));
    }

    static Expression matches(UnresolvedPatterns written, ExpressionResolver resolver) {
        UnresolvedPatterns operands = written.withChildren(Trees.map(written.children(), resolver::resolve));
        return RepeatedOperand.bind(operands.value(), value -> operands.expand(value, resolver::call));
    }

    private static Expression scalar(String name, List<Expression> arguments, UnresolvedCall call, Analysis analysis) {
        List<FunctionDefinition> overloads = analysis.overloads(call);
        if (overloads.isEmpty()) {
            List<String> known = Stream.of(
                            Family.allNames(),
                            ScalarRewrites.names(),
                            TemporalRewrites.names(),
                            WindowResolver.FUNCTIONS.keySet())
                    .flatMap(Collection::stream)
                    .sorted()
                    .toList();
            throw new KindlingException(
                    "UNRESOLVED_ROUTINE",
                    "There is no function `" + call.name() + "`." + Spelling.suggest(name, known));
        } else if (!call.modifiers().isEmpty()) {
            throw new KindlingException(
                    "INVALID_SQL_SYNTAX", "`" + name + "` is no aggregate, in " + call.show(Notation.forNames()) + ".");
        }
        return Call.of(overloads, takesOnlySeed(overloads.get(0)) ? ArgumentRules.withSeed(arguments, 0) : arguments);
    }

    private static boolean takesOnlySeed(FunctionDefinition function) {
        return function.is(FunctionDefinition.Trait.NONDETERMINISTIC)
                && function.signature().parameterText().equals("bigint");
    }
}
