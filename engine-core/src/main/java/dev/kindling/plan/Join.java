package dev.kindling.plan;

import java.util.HashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Pairs the rows of two plans, which have no column id in common. Without a condition, all pairs match. */
public record Join(JoinType type, @Nullable Expression condition, LogicalPlan left, LogicalPlan right)
        implements LogicalPlan {
    /** The terms of the condition that must all be true. There are none without a condition. */
    public List<Expression> conjuncts() {
        return Connective.conjuncts(condition);
    }

    /** Whether a term equates a value of each side. Those are computed for all of their sides' rows, before any other term. */
    public boolean isKey(Expression term) {
        return Comparison.of(term).filter(Comparison::isEquality).isPresent()
                && Comparison.across(term, new HashSet<>(left.output())).isPresent();
    }

    /** A join that matches on all of these conditions. */
    public static Join of(JoinType type, List<Expression> conditions, LogicalPlan left, LogicalPlan right) {
        return new Join(type, conditions.isEmpty() ? null : Connective.and(conditions), left, right);
    }

    /** A join of this type that matches on all of these conditions. */
    public Join with(List<Expression> conditions, LogicalPlan newLeft, LogicalPlan newRight) {
        return of(type, conditions, newLeft, newRight);
    }

    @Override
    public List<Attribute> output() {
        return type.output(left.output(), right.output());
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(left, right);
    }

    @Override
    public Join withChildren(List<LogicalPlan> children) {
        return new Join(type, condition, children.get(0), children.get(1));
    }

    @Override
    public LogicalPlan mapExpressions(UnaryOperator<Expression> rewrite) {
        Expression rewritten = condition == null ? null : rewrite.apply(condition);
        return rewritten == condition ? this : new Join(type, rewritten, left, right);
    }

    @Override
    public String describe(Notation notation) {
        return "Join " + type + (condition == null ? "" : ", " + condition.show(notation));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
