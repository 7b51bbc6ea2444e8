package dev.kindling.plan;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Computes columns from each row. */
public record Project(List<NamedExpression> columns, LogicalPlan input) implements UnaryPlan {
    /** Works out the output once, from a copy of the columns. */
    public Project {
        columns = SelectedColumns.of(columns);
    }

    /** Exactly these columns of {@code input}, with a projection only if it has others or another order. */
    public static LogicalPlan narrow(List<Attribute> columns, LogicalPlan input) {
        return columns.equals(input.output()) ? input : new Project(List.copyOf(columns), input);
    }

    /** What each computed column stands for, in terms of the input. */
    public static Map<Attribute, Expression> definitions(List<? extends NamedExpression> columns) {
        Map<Attribute, Expression> definitions = new HashMap<>();
        for (NamedExpression column : columns instanceof SelectedColumns selected ? selected.aliases : columns) {
            if (column instanceof Alias alias) {
                definitions.put(alias.toAttribute(), alias.value());
            }
        }
        return definitions;
    }

    @Override
    public List<Alias> computed() {
        return SelectedColumns.of(columns).aliases;
    }

    @Override
    public LogicalPlan simplifyExpressions(UnaryOperator<Expression> rewrite) {
        List<Alias> simpler = LogicalPlan.mapAll(computed(), Alias.class, alias -> alias.transformUp(rewrite));
        if (simpler == computed()) {
            return this;
        }
        Iterator<Alias> next = simpler.iterator();
        return mapExpressions(column -> column instanceof Alias ? next.next() : column);
    }

    @Override
    public List<Attribute> output() {
        return SelectedColumns.of(columns).output;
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
