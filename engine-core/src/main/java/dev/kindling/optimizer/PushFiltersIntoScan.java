package dev.kindling.optimizer;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Call;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.In;
import dev.kindling.plan.Literal;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Maybe;
import dev.kindling.plan.Scan;
import dev.kindling.predicate.ColumnPredicate;
import dev.kindling.tree.Rule;
import dev.kindling.vector.VectorBuilder;
import java.util.List;
import java.util.Optional;

/** Tells a scan of the simple conditions on its columns. The filter stays, since the scan need not apply them. */
final class PushFiltersIntoScan implements Rule<LogicalPlan> {
    private static final ImmutableMap<String, ColumnPredicate.Kind> KINDS = ImmutableMap.of(
            "isnull",
            ColumnPredicate.Kind.IS_NULL,
            "isnotnull",
            ColumnPredicate.Kind.IS_NOT_NULL,
            "=",
            ColumnPredicate.Kind.EQUAL,
            "<",
            ColumnPredicate.Kind.LESS,
            "<=",
            ColumnPredicate.Kind.LESS_OR_EQUAL,
            ">",
            ColumnPredicate.Kind.GREATER,
            ">=",
            ColumnPredicate.Kind.GREATER_OR_EQUAL);

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Filter filter
                && filter.input() instanceof Scan scan
                && scan.pushed().isEmpty()) {
            List<ColumnPredicate> pushed = filter.conjuncts().stream()
                    .takeWhile(Expression::isDeterministic)
                    .map(Maybe::firm)
                    .distinct()
                    .flatMap(term -> translate(term, scan).stream())
                    .toList();
            return pushed.isEmpty() ? node : filter.withInput(scan.withPushed(pushed));
        }
        return node;
    }

    private static Optional<ColumnPredicate> translate(Expression term, Scan scan) {
        ColumnPredicate.Kind kind = term instanceof In
                ? ColumnPredicate.Kind.IN
                : term instanceof Call call ? KINDS.get(call.function().name()) : null;
        if (kind == null) {
            return Optional.empty();
        }
        boolean mirrored = term instanceof Call && term.children().get(0) instanceof Literal;
        List<Expression> operands = mirrored ? Lists.reverse(term.children()) : term.children();
        List<Expression> constants = operands.subList(1, operands.size());
        if (!(operands.get(0) instanceof Attribute column)
                || !constants.stream().allMatch(value -> value instanceof Literal && !value.nullable())) {
            return Optional.empty();
        }
        VectorBuilder values = VectorBuilder.of(column.type(), constants.size());
        constants.forEach(value -> values.appendAll(((Literal) value).vector()));

        return Optional.of(new ColumnPredicate(
                scan.nameOf(column), column.type(), mirrored ? kind.mirrored() : kind, values.build()));
    }
}
