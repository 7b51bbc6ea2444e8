package dev.kindling.analyzer;

import dev.kindling.error.KindlingException;
import dev.kindling.error.Spelling;
import dev.kindling.plan.Alias;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Call;
import dev.kindling.plan.Coalesce;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Instance;
import dev.kindling.plan.Join;
import dev.kindling.plan.JoinType;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Project;
import dev.kindling.plan.Relation;
import dev.kindling.tree.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves a join of two resolved plans. */
final class JoinResolver {
    private final Analysis analysis;
    private final ColumnIds ids;
    private final LogicalPlan left;
    private final LogicalPlan right;

    JoinResolver(Analysis analysis, LogicalPlan left, LogicalPlan right) {
        this.analysis = analysis;
        ids = analysis.ids();
        this.left = left;
        this.right = Collections.disjoint(idsIn(left), idsIn(right)) ? right : Instance.of(right, ids);
    }

    /** Inner columns count too, since the optimizer moves conditions and projections across the join. */
    private static Set<Attribute> idsIn(LogicalPlan plan) {
        Set<Attribute> columns = new HashSet<>();
        Deque<LogicalPlan> pending = new ArrayDeque<>(List.of(plan));
        while (!pending.isEmpty()) {
            LogicalPlan node = pending.pop();
            if (node instanceof Relation || node instanceof Instance) {
                columns.addAll(node.output());
            } else {
                node.expressions().stream()
                        .filter(Alias.class::isInstance)
                        .forEach(alias -> columns.add(((Alias) alias).toAttribute()));
                pending.addAll(node.children());
            }
        }
        return columns;
    }

    LogicalPlan on(JoinType type, @Nullable Expression condition) {
        Expression resolved = condition == null
                ? null
                : new ExpressionResolver(analysis, Scope.of(left, right)).condition(condition, "a join condition");
        return new Join(type, resolved, left, right);
    }

    LogicalPlan using(JoinType type, List<String> names) {
        List<Attribute> leftKeys = Trees.map(names, name -> key(left, name, "left"));
        List<Attribute> rightKeys = Trees.map(names, name -> key(right, name, "right"));
        List<Expression> equalities = IntStream.range(0, names.size())
                .mapToObj(i -> Call.of("=", leftKeys.get(i), rightKeys.get(i)))
                .toList();
        Join join = new Join(type, null, left, right).with(equalities, left, right);
        List<NamedExpression> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Expression either = new Coalesce(
                    List.of(leftKeys.get(i).asNullable(), rightKeys.get(i).asNullable()));
            columns.add(
                    switch (type) {
                        case FULL ->
                            ids.alias(TypeChecks.check(either), leftKeys.get(i).name());
                        case RIGHT -> rightKeys.get(i);
                        default -> leftKeys.get(i);
                    });
        }
        columns.addAll(
                Trees.filter(join.output(), column -> !leftKeys.contains(column) && !rightKeys.contains(column)));
        return new Project(List.copyOf(columns), join);
    }

    private static Attribute key(LogicalPlan side, String name, String which) {
        if (Scope.of(side).find(List.of(name)).orElse(null) instanceof Attribute column) {
            return side.output().get(side.output().indexOf(column));
        }
        throw new KindlingException(
                "UNRESOLVED_USING_COLUMN_FOR_JOIN",
                "The " + which + " side of the join has no column `" + name + "`."
                        + Spelling.suggest(name, Trees.map(side.output(), Attribute::name)));
    }
}
