package dev.kindling.physical;

import com.google.common.collect.ImmutableSet;
import dev.kindling.eval.Evaluator;
import dev.kindling.eval.ExpressionCompiler;
import dev.kindling.operator.ByteBound;
import dev.kindling.operator.SizedBatches;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Alias;
import dev.kindling.plan.Call;
import dev.kindling.plan.Cast;
import dev.kindling.plan.Expression;
import dev.kindling.plan.LambdaVariable;
import dev.kindling.plan.Literal;
import dev.kindling.plan.Notation;
import dev.kindling.scheduler.Task;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the calls whose value can be far larger than their arguments, such as {@code repeat}, and foretells their size. */
final class Inflation {
    private static final ImmutableSet<String> INFLATING =
            ImmutableSet.of("repeat", "array_repeat", "space", "lpad", "rpad", "sequence");

    private static final ImmutableSet<DataType> WHOLE =
            ImmutableSet.of(SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT, SimpleType.LONG);

    private Inflation() {}

    /** The rows of {@code input} in batches that are small enough to evaluate {@code expressions} on. */
    static BatchSource bound(
            PhysicalPlan input,
            BatchSource rows,
            List<? extends Expression> expressions,
            ExpressionCompiler compiler,
            Task task) {
        List<SizedBatches.Forecast> forecasts = new ArrayList<>();
        for (Expression expression : expressions) {
            forecast(expression, true, compiler, forecasts);
        }
        BatchSource copyable = repeatsValues(input) ? boundCopies(rows, expressions, compiler) : rows;
        return forecasts.isEmpty() ? copyable : new SizedBatches(copyable, forecasts, task);
    }

    /** Whether many rows of a batch may share one long value. */
    private static boolean repeatsValues(PhysicalPlan plan) {
        return plan instanceof JoinExec
                || plan instanceof GenerateExec
                || (plan instanceof PipelinedPlan step && repeatsValues(step.input()));
    }

    /** A call that makes a string of a shared one gives each row its own. */
    private static BatchSource boundCopies(
            BatchSource rows, List<? extends Expression> expressions, ExpressionCompiler compiler) {
        List<Evaluator> copied = expressions.stream()
                .flatMap(expression -> expression.collect(Call.class).stream())
                .filter(Inflation::isBytes)
                .flatMap(call -> call.references().stream())
                .filter(Inflation::isBytes)
                .distinct()
                .map(compiler::compile)
                .toList();
        return copied.isEmpty()
                ? rows
                : BatchSource.of(ByteBound.cut(rows.iterator(), batch -> Evaluator.evaluateAll(copied, batch)));
    }

    private static boolean isBytes(Expression value) {
        return Storage.of(value.type()) == Storage.BYTES;
    }

    private static void forecast(
            Expression node, boolean everyRow, ExpressionCompiler compiler, List<SizedBatches.Forecast> found) {
        if (inflates(node)) {
            Expression bytes = bytesOf(node).orElse(number(SizedBatches.UNKNOWN_BYTES));
            found.add(new SizedBatches.Forecast(compiler.compile(bytes), everyRow, node.show(Notation.forNames())));
        }
        boolean unconditional = node instanceof Call
                || node instanceof Cast
                || node instanceof Alias
                || (node instanceof AggregateCall call && call.filter() == null);
        for (Expression child : node.children()) {
            forecast(child, everyRow && unconditional, compiler, found);
        }
    }

    private static boolean inflates(Expression node) {
        return node instanceof Call call
                && !call.isUsers()
                && INFLATING.contains(call.function().name());
    }

    /** The bytes of a value, as a double. Nothing if finding that out would be no safer than making the value. */
    private static Optional<Expression> bytesOf(Expression value) {
        if (!inflates(value)) {
            return switch (Storage.of(value.type())) {
                case BYTES -> harmless(value).flatMap(text -> asDouble(Call.of("octet_length", text)));
                case LIST, STRUCT, LONG, DOUBLE, DECIMAL -> Optional.of(number(Long.BYTES));
                default -> Optional.of(number(Integer.BYTES));
            };
        }
        Call call = (Call) value;
        return switch (call.function().name()) {
            case "space" -> asDouble(call.argument(0));
            case "lpad", "rpad" -> asDouble(call.argument(1));
            case "sequence" -> combine("*", stepsOf(call), bytesOf(call.argument(0)));
            default -> combine("*", asDouble(call.argument(1)), bytesOf(call.argument(0)));
        };
    }

    private static Optional<Expression> stepsOf(Call sequence) {
        Optional<Expression> span = combine("-", asDouble(sequence.argument(1)), asDouble(sequence.argument(0)));
        return sequence.arguments().size() > 2
                ? combine("/", span, asDouble(sequence.argument(2)))
                : span.map(signed -> Call.of("abs", signed));
    }

    private static Optional<Expression> combine(
            String operator, Optional<Expression> left, Optional<Expression> right) {
        return left.flatMap(first -> right.map(second -> Call.of(operator, first, second)));
    }

    private static Optional<Expression> asDouble(Expression count) {
        return harmless(count)
                .filter(value -> WHOLE.contains(value.type()))
                .map(value -> Cast.implicit(value, SimpleType.DOUBLE));
    }

    /** The expression, if it may be evaluated once more, and on rows that it would never have seen. */
    private static Optional<Expression> harmless(Expression value) {
        boolean harmless = value.isDeterministic()
                && !value.callsUserCode()
                && !value.anyMatch(node -> node instanceof LambdaVariable || inflates(node));
        return harmless ? Optional.of(value) : Optional.empty();
    }

    private static Expression number(int value) {
        return Literal.of((double) value, SimpleType.DOUBLE);
    }
}
