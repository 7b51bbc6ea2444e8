package dev.kindling.optimizer;

import com.google.common.collect.ImmutableSet;
import dev.kindling.builtin.Family;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Alias;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Call;
import dev.kindling.plan.Coalesce;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Literal;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Project;
import dev.kindling.tree.Rule;
import dev.kindling.tree.Trees;
import dev.kindling.types.SimpleType;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns {@code count(DISTINCT x)} into a grouping by {@code x} and then a plain count. Both steps have a partial phase,
 * so repeats are dropped before the shuffle, and a count with no keys is not left to one task.
 *
 * <p>It applies if all DISTINCT calls are unfiltered and have the same arguments, and every other call can be computed
 * from its own partial results.
 */
final class SplitDistinctAggregates implements Rule<LogicalPlan> {
    private static final ImmutableSet<String> IGNORE_ORDER =
            ImmutableSet.of("count", "sum", "avg", "mean", "min", "max");

    private final ColumnIds ids;

    SplitDistinctAggregates(ColumnIds ids) {
        this.ids = ids;
    }

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregation aggregation)) {
            return node;
        }
        List<AggregateCall> calls = Trees.map(aggregation.aggregates(), alias -> (AggregateCall) alias.value());
        List<AggregateCall> distinct = Trees.filter(calls, AggregateCall::distinct);
        if (distinct.isEmpty()) {
            return node;
        }
        List<Expression> arguments = distinct.get(0).arguments();
        return calls.stream().allMatch(call -> canSplit(call, arguments)) ? split(aggregation, arguments) : node;
    }

    private static boolean canSplit(AggregateCall call, List<Expression> arguments) {
        String name = call.function().name();
        if (!IGNORE_ORDER.contains(name) || !Family.find(name).contains(call.function()) || !call.isDeterministic()) {
            return false;
        } else if (call.distinct()) {
            return call.filter() == null
                    && call.arguments().equals(arguments)
                    && arguments.stream().allMatch(argument -> argument.type().isOrderable());
        }
        // A sum of decimal sums has another type, and a sum of double sums another rounding.
        return name.equals("min") || name.equals("max") || call.type() == SimpleType.LONG;
    }

    private LogicalPlan split(Aggregation aggregation, List<Expression> arguments) {
        List<Alias> values = Trees.map(arguments, argument -> ids.alias(argument, "_distinct"));
        List<Alias> partials = new ArrayList<>();
        List<Alias> totals = new ArrayList<>();
        List<NamedExpression> keys = Trees.map(aggregation.keys(), NamedExpression::toAttribute);
        List<NamedExpression> results = new ArrayList<>(keys);
        for (Alias alias : aggregation.aggregates()) {
            AggregateCall call = (AggregateCall) alias.value();
            boolean addsCounts = !call.distinct() && call.function().name().equals("count");
            Expression total;
            if (call.distinct()) {
                total = new AggregateCall(
                        call.function(), Trees.map(values, Alias::toAttribute), call.type(), false, null);
            } else {
                Alias partial = ids.alias(call, alias.name());
                partials.add(partial);
                total = Call.of(addsCounts ? "sum" : call.function().name(), partial.toAttribute());
            }
            Alias column = addsCounts ? ids.alias(total, alias.name()) : Alias.of(total, alias.toAttribute());
            totals.add(column);
            results.add(addsCounts ? Alias.of(orZero(column.toAttribute()), alias.toAttribute()) : alias.toAttribute());
        }
        LogicalPlan byValue = new Aggregation(Trees.concat(aggregation.keys(), values), partials, aggregation.input());
        return new Project(results, new Aggregation(keys, totals, byValue));
    }

    private static Expression orZero(Attribute sum) {
        return new Coalesce(List.of(sum, Literal.of(0L, SimpleType.LONG)));
    }
}
