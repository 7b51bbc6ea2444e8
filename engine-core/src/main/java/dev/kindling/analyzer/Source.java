package dev.kindling.analyzer;

import dev.kindling.plan.Attribute;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Project;
import dev.kindling.tree.Trees;
import java.util.List;

/**
 * A resolved FROM clause. Its plan may give more than its {@code columns}.
 *
 * @param hidden the keys of a USING join that only a qualified name reaches
 */
record Source(LogicalPlan plan, List<Attribute> columns, List<Attribute> hidden) {
    static Source of(LogicalPlan plan) {
        return new Source(plan, plan.output(), List.of());
    }

    Scope scope() {
        return Scope.of(List.of(plan), columns, hidden);
    }

    /** The same columns and these others, of a plan that is built on this one. */
    Source extend(LogicalPlan wider, List<Attribute> added) {
        return new Source(wider, Trees.concat(columns, added), hidden);
    }

    /** The plan with only the columns that {@code *} stands for. */
    LogicalPlan visible() {
        return Project.narrow(columns, plan);
    }
}
