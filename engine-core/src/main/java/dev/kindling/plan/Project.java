package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Computes columns from each row. */
public record Project(List<NamedExpression> columns, LogicalPlan input) implements UnaryPlan {
    /** Exactly these columns of {@code input}, with a projection only if it has others or another order. */
    public static LogicalPlan narrow(List<Attribute> columns, LogicalPlan input) {
        return columns.equals(input.output()) ? input : new Project(List.copyOf(columns), input);
    }

    /** What each computed column stands for, in terms of the input. */
    public static Map<Attribute, Expression> definitions(List<? extends NamedExpression> columns) {
        Map<Attribute, Expression> definitions = new HashMap<>();
        for (NamedExpression column : columns) {
            if (column instanceof Alias alias) {
                definitions.put(alias.toAttribute(), alias.value());
            }
        }
        return definitions;
    }

    public boolean isDeterministic() {
        return columns.stream().allMatch(Expression::isDeterministic);
    }

    @Override
    public List<Attribute> output() {
        return Trees.map(columns, NamedExpression::toAttribute);
    }

    @Override
    public Project withInput(LogicalPlan newInput) {
        return new Project(columns, newInput);
    }

    @Override
    public LogicalPlan mapExpressions(UnaryOperator<Expression> rewrite) {
        List<NamedExpression> rewritten = LogicalPlan.mapAll(columns, NamedExpression.class, rewrite);
        return rewritten == columns ? this : new Project(rewritten, input);
    }

    @Override
    public String describe(Notation notation) {
        return "Project " + notation.list(columns);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
