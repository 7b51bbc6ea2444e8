package dev.kindling.plan;

import dev.kindling.types.DataType;
import java.util.List;

/** Makes a value a new column. */
public record Alias(Expression value, String name, long id) implements NamedExpression {
    /** Computes {@code value} as the given column. */
    public static Alias of(Expression value, Attribute column) {
        return new Alias(value, column.name(), column.id());
    }

    @Override
    public Attribute toAttribute() {
        return new Attribute(id, name, value.type(), value.nullable(), List.of());
    }

    @Override
    public DataType type() {
        return value.type();
    }

    @Override
    public List<Expression> children() {
        return List.of(value);
    }

    @Override
    public Alias withChildren(List<Expression> children) {
        return new Alias(children.get(0), name, id);
    }

    @Override
    public String show(Notation notation) {
        return value.show(notation) + " AS " + notation.column(name, id, type());
    }
}
