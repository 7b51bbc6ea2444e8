package dev.kindling.analyzer;

import dev.kindling.plan.Attribute;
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

/** Lets a filter or a sort use a column that a projection before it dropped, as in {@code select("a").orderBy("b")}. */
final class HiddenColumns {
    private HiddenColumns() {}

    /** Resolves a node over {@code input}. {@code node} makes it with resolved expressions, over any input. */
    static LogicalPlan resolve(Analysis analysis, LogicalPlan input, Function<ExpressionResolver, UnaryPlan> node) {
        UnaryPlan resolved = node.apply(new ExpressionResolver(analysis, scopeOf(input)));
        Set<Attribute> used = new LinkedHashSet<>();
        resolved.expressions().forEach(expression -> used.addAll(expression.references()));
        return Project.narrow(input.output(), resolved.withInput(widen(input, used)));
    }

    private static Scope scopeOf(LogicalPlan plan) {
        return Scope.of(plan)
                .orElse(() ->
                        isTransparent(plan) ? Optional.of(scopeOf(((UnaryPlan) plan).input())) : Optional.empty());
    }

    private static boolean isTransparent(LogicalPlan plan) {
        return plan instanceof Project
                || plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Limit
                || plan instanceof Repartitioning;
    }

    private static LogicalPlan widen(LogicalPlan plan, Set<Attribute> used) {
        Set<Attribute> missing = new LinkedHashSet<>(used);
        plan.output().forEach(missing::remove);
        if (missing.isEmpty()) {
            return plan;
        }
        LogicalPlan input = widen(((UnaryPlan) plan).input(), missing);
        return plan instanceof Project project
                ? new Project(Trees.concat(project.columns(), List.copyOf(missing)), input)
                : ((UnaryPlan) plan).withInput(input);
    }
}
