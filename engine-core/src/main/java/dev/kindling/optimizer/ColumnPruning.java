package dev.kindling.optimizer;

import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Generate;
import dev.kindling.plan.Join;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Project;
import dev.kindling.plan.Relation;
import dev.kindling.plan.Repartitioning;
import dev.kindling.plan.Sort;
import dev.kindling.plan.Union;
import dev.kindling.tree.Rule;
import dev.kindling.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Computes and reads only the columns that something uses, and drops the rest before a join, a sort or a shuffle. */
final class ColumnPruning implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan rewrite(LogicalPlan root) {
        return prune(root, new HashSet<>(root.output()));
    }

    /** A plan that gives at least the {@code wanted} columns. */
    private static LogicalPlan prune(LogicalPlan plan, Set<Attribute> wanted) {
        if (plan instanceof Relation relation) {
            List<Integer> positions = positionsOf(relation.output(), wanted);
            return positions.size() == relation.output().size() ? plan : relation.keepColumns(positions);
        } else if (plan instanceof Union union) {
            return pruneUnion(union, wanted);
        }
        LogicalPlan trimmed = trim(plan, wanted);
        boolean makesAllColumns =
                trimmed instanceof Project || trimmed instanceof Aggregation || trimmed instanceof Generate;
        Set<Attribute> needed = makesAllColumns ? new HashSet<>() : new HashSet<>(wanted);
        trimmed.expressions().forEach(expression -> needed.addAll(expression.references()));
        boolean copiesRows = trimmed instanceof Join || trimmed instanceof Sort || trimmed instanceof Repartitioning;
        return trimmed.mapChildren(child -> copiesRows ? exactly(prune(child, needed), needed) : prune(child, needed));
    }

    /** The node without the unwanted columns that it computes. */
    private static LogicalPlan trim(LogicalPlan plan, Set<Attribute> wanted) {
        Predicate<NamedExpression> isWanted = column -> wanted.contains(column.toAttribute());
        if (plan instanceof Project project && !project.columns().stream().allMatch(isWanted)) {
            return new Project(Trees.filter(project.columns(), isWanted), project.input());
        } else if (plan instanceof Aggregation grouping
                && !grouping.aggregates().stream().allMatch(isWanted)) {
            return new Aggregation(grouping.keys(), Trees.filter(grouping.aggregates(), isWanted), grouping.input());
        } else if (plan instanceof Generate generate
                && !generate.kept().stream().allMatch(isWanted)) {
            return new Generate(
                    generate.generator(),
                    generate.collection(),
                    generate.generated(),
                    Trees.filter(generate.kept(), isWanted),
                    generate.input());
        }
        return plan;
    }

    private static LogicalPlan exactly(LogicalPlan plan, Set<Attribute> wanted) {
        return Project.narrow(Trees.filter(plan.output(), wanted::contains), plan);
    }

    private static LogicalPlan pruneUnion(Union union, Set<Attribute> wanted) {
        List<Integer> positions = positionsOf(union.output(), wanted);
        List<LogicalPlan> inputs = Trees.mapSame(union.inputs(), input -> {
            List<Attribute> columns = Trees.map(positions, input.output()::get);
            return Project.narrow(columns, prune(input, new HashSet<>(columns)));
        });
        return inputs == union.inputs() ? union : new Union(Trees.map(positions, union.output()::get), inputs);
    }

    private static List<Integer> positionsOf(List<Attribute> columns, Set<Attribute> wanted) {
        return IntStream.range(0, columns.size())
                .filter(position -> wanted.contains(columns.get(position)))
                .boxed()
                .toList();
    }
}
