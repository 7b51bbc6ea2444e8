package dev.kindling.optimizer;

import dev.kindling.builtin.Family;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Alias;
import dev.kindling.plan.Call;
import dev.kindling.plan.Coalesce;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Literal;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Project;
import dev.kindling.tree.Trees;
import dev.kindling.types.SimpleType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Computes aggregates from their own results over finer groups. */
final class TwoLevels {
    private final ColumnIds ids;
    private final List<NamedExpression> keys;
    private final List<Alias> partials = new ArrayList<>();
    private final List<Alias> totals = new ArrayList<>();
    private final List<NamedExpression> results;

    /** {@code keys} are those of the upper level. */
    TwoLevels(List<NamedExpression> keys, ColumnIds ids) {
        this.ids = ids;
        this.keys = keys;
        results = new ArrayList<>(Trees.map(keys, NamedExpression::toAttribute));
    }

    static boolean isBuiltIn(AggregateCall call, String... names) {
        String name = call.function().name();
        return Arrays.asList(names).contains(name)
                && Family.find(name).contains(call.function())
                && call.isDeterministic();
    }

    /** A sum of decimal sums has another type, and a sum of double sums another rounding. */
    static boolean canSplit(AggregateCall call) {
        return !call.distinct()
                && (isBuiltIn(call, "min", "max")
                        || (isBuiltIn(call, "count", "sum") && call.type() == SimpleType.LONG));
    }

    /** Adds a call that {@link #canSplit}. */
    void split(Alias alias) {
        String name = ((AggregateCall) alias.value()).function().name();
        Alias partial = ids.alias(alias.value(), alias.name());
        partials.add(partial);
        if (!name.equals("count")) {
            addUpper(Alias.of(Call.of(name, partial.toAttribute()), alias.toAttribute()));
            return;
        }
        Alias sum = ids.alias(Call.of("sum", partial.toAttribute()), alias.name());
        totals.add(sum);
        results.add(Alias.of(
                new Coalesce(List.of(sum.toAttribute(), Literal.of(0L, SimpleType.LONG))), alias.toAttribute()));
    }

    /** Adds a call that only the upper level computes. */
    void addUpper(Alias alias) {
        totals.add(alias);
        results.add(alias.toAttribute());
    }

    Aggregation lower(List<NamedExpression> finerKeys, LogicalPlan input) {
        return new Aggregation(finerKeys, partials, input);
    }

    LogicalPlan upper(LogicalPlan lowerRows) {
        return new Project(results, new Aggregation(keys, totals, lowerRows));
    }
}
