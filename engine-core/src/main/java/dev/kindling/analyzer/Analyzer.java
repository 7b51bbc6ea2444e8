package dev.kindling.analyzer;

import dev.kindling.config.Settings;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.plan.Analyzed;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Join;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Repartitioning;
import dev.kindling.plan.Sort;
import dev.kindling.plan.SortOrder;
import dev.kindling.plan.UnaryPlan;
import dev.kindling.plan.Union;
import dev.kindling.plan.UnresolvedSelect;
import dev.kindling.plan.UnresolvedUsingJoin;
import dev.kindling.tree.Nesting;
import dev.kindling.tree.Trees;
import java.util.List;
import java.util.Map;

/** Turns a plan as the user wrote it into a resolved one. Parts that are {@link Analyzed} cost nothing. */
public final class Analyzer {
    /** One level as written can resolve to several: a projection over a generator, or a cast under a call. */
    private static final int HEADROOM = 2;

    private final Analysis analysis;

    public Analyzer(ColumnIds ids, Settings settings, Map<String, List<FunctionDefinition>> userFunctions) {
        analysis = new Analysis(ids, settings, userFunctions);
    }

    public Analyzed analyze(LogicalPlan parsed) {
        int own = Nesting.<Object>depth(parsed, Analyzer::partsOf);
        int below = parsed.collect(Analyzed.class).stream()
                .mapToInt(Analyzed::depth)
                .max()
                .orElse(0);
        int depth = Math.max(below + Math.min(own - 1, HEADROOM), own);
        return Nesting.guard(depth, () -> new Analyzed(resolve(parsed), depth));
    }

    private static List<?> partsOf(Object node) {
        return node instanceof LogicalPlan plan
                ? Trees.<Object>concat(plan.children(), plan.expressions())
                : ((Expression) node).children();
    }

    LogicalPlan resolve(LogicalPlan plan) {
        if (plan instanceof Analyzed analyzed) {
            return analyzed.plan();
        } else if (plan instanceof UnresolvedSelect select) {
            return new SelectResolver(analysis, resolve(select.input())).resolve(select);
        } else if (plan instanceof UnresolvedUsingJoin join) {
            return new JoinResolver(analysis, resolve(join.left()), resolve(join.right()))
                    .using(join.type(), join.columns());
        } else if (plan instanceof Join join) {
            return new JoinResolver(analysis, resolve(join.left()), resolve(join.right()))
                    .on(join.type(), join.condition());
        } else if (plan instanceof Union union) {
            return UnionResolver.resolve(Trees.map(union.inputs(), this::resolve), analysis.ids());
        } else if (plan instanceof Filter filter) {
            return HiddenColumns.resolve(
                    analysis,
                    resolve(filter.input()),
                    resolver -> new Filter(resolver.condition(filter.condition(), "a filter"), filter.input()));
        } else if (plan instanceof Sort sort) {
            return HiddenColumns.resolve(
                    analysis,
                    resolve(sort.input()),
                    resolver -> new Sort(Trees.map(sort.keys(), resolver::sortOrder), sort.global(), sort.input()));
        } else if (plan instanceof Repartitioning spread) {
            return HiddenColumns.resolve(
                    analysis,
                    resolve(spread.input()),
                    resolver -> (UnaryPlan) spread.mapExpressions(key -> key instanceof SortOrder order
                            ? resolver.sortOrder(order)
                            : resolver.scalar(key, "a repartitioning")));
        }
        return plan.mapChildren(this::resolve);
    }
}
