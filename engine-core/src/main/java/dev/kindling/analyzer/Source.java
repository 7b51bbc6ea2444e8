package dev.kindling.analyzer;

import dev.kindling.plan.Attribute;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Project;
import dev.kindling.tree.Trees;
import java.util.List;
import java.util.Optional;

/**
 * A resolved FROM clause. Its plan may give more than its {@code columns}.
 *
 * @param hidden the keys of a USING join that only a qualified name reaches
 * @param named time windows, from the latest back, which a name reaches and {@code *} does not
 */
record Source(LogicalPlan plan, List<Attribute> columns, List<Attribute> hidden, List<Attribute> named) {
    Source(LogicalPlan plan, List<Attribute> columns, List<Attribute> hidden) {
        this(plan, columns, hidden, List.of());
    }

    static Source of(LogicalPlan plan) {
        return new Source(plan, plan.output(), List.of());
    }

    Scope scope() {
        Scope scope = Scope.of(List.of(plan), columns, hidden);
        return named.isEmpty() ? scope : scope.orElse(() -> Optional.of(Scope.of(named.subList(0, 1))));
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
