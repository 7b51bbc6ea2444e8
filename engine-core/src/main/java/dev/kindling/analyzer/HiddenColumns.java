package dev.kindling.analyzer;

import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Limit;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Project;
import dev.kindling.plan.Repartitioning;
import dev.kindling.plan.Sort;
import dev.kindling.plan.UnaryPlan;
import dev.kindling.tree.Trees;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Lets a frame's filter or sort use a column that a projection before it dropped, as in {@code select("a").orderBy("b")},
 * or an aggregate that an aggregation before it did not compute.
 */
final class HiddenColumns {
    private HiddenColumns() {}

    /** Resolves a node over {@code input}. {@code node} makes it with resolved expressions, over any input. */
    static LogicalPlan resolve(Analysis analysis, LogicalPlan input, Function<ExpressionResolver, UnaryPlan> node) {
        LogicalPlan base = baseOf(input);
        Scope scope = scopeOf(input);
        Scope rows =
                base instanceof Aggregation grouped ? Source.of(grouped.input()).scope() : scope;
        LogicalPlan resolved = node.apply(new ExpressionResolver(analysis, scope, rows));
        if (base instanceof Aggregation aggregation) {
            AggregationBuilder builder = AggregationBuilder.extending(aggregation, analysis.ids());
            resolved = resolved.mapExpressions(builder::rewrite);
            Aggregation extended = builder.build();
            base = extended.aggregates().size() > aggregation.aggregates().size() ? extended : aggregation;
        }
        Set<Attribute> used = new LinkedHashSet<>();
        for (Expression expression : resolved.expressions()) {
            if (AggregationBuilder.hasAggregate(expression)) {
                throw ExpressionResolver.misplacedAggregate(expression, "a filter or a sort");
            }
            if (resolved instanceof Filter && WindowResolver.hasWindow(expression)) {
                throw ExpressionResolver.misplacedWindow("a filter");
            }
            used.addAll(expression.references());
        }
        LogicalPlan wide = widen(input, used, base);
        if (resolved.expressions().stream().noneMatch(WindowResolver::hasWindow)) {
            return Project.narrow(input.output(), ((UnaryPlan) resolved).withInput(wide));
        }
        StagedProjection stages = new StagedProjection(wide, List.of(), analysis.ids());
        LogicalPlan sort = resolved.mapExpressions(key -> key.mapChildren(stages::withoutWindows));
        sort.expressions().forEach(key -> used.addAll(key.references()));
        used.addAll(input.output());
        return Project.narrow(input.output(), ((UnaryPlan) sort).withInput(stages.finish(List.copyOf(used))));
    }

    private static Scope scopeOf(LogicalPlan plan) {
        return Source.of(plan)
                .scope()
                .orElse(() -> plan instanceof Aggregation aggregation
                        ? Optional.of(Source.of(aggregation.input()).scope())
                        : isTransparent(plan) ? Optional.of(scopeOf(((UnaryPlan) plan).input())) : Optional.empty());
    }

    private static boolean isTransparent(LogicalPlan plan) {
        return plan instanceof Project
                || plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Limit
                || plan instanceof Repartitioning;
    }

    private static LogicalPlan baseOf(LogicalPlan plan) {
        return isTransparent(plan) ? baseOf(((UnaryPlan) plan).input()) : plan;
    }

    private static LogicalPlan widen(LogicalPlan plan, Set<Attribute> used, LogicalPlan base) {
        Set<Attribute> missing = new LinkedHashSet<>(used);
        plan.output().forEach(missing::remove);
        if (missing.isEmpty()) {
            return plan;
        } else if (!isTransparent(plan)) {
            return base;
        }
        LogicalPlan input = widen(((UnaryPlan) plan).input(), missing, base);
        return plan instanceof Project project
                ? new Project(Trees.concat(project.columns(), List.copyOf(missing)), input)
                : ((UnaryPlan) plan).withInput(input);
    }
}
