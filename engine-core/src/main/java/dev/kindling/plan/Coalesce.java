package dev.kindling.plan;

import dev.kindling.types.DataType;
import java.util.List;

/** The first of some values that is not null. A later one is computed only where all before it are null. */
public record Coalesce(List<Expression> values) implements Expression {
    @Override
    public DataType type() {
        return values.get(0).type();
    }

    @Override
    public boolean nullable() {
        return values.stream().allMatch(Expression::nullable);
    }

    @Override
    public List<Expression> children() {
        return values;
    }

    @Override
    public Coalesce withChildren(List<Expression> children) {
        return new Coalesce(children);
    }

    @Override
    public String show(Notation notation) {
        return notation.call("coalesce", values);
    }
}
