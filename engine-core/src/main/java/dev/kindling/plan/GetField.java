package dev.kindling.plan;

import dev.kindling.types.DataType;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import java.util.List;

/** One field of a struct. */
public record GetField(Expression struct, int index) implements Expression {
    private StructField field() {
        return ((StructType) struct.type()).apply(index);
    }

    /** The field's name. */
    public String name() {
        return field().name();
    }

    @Override
    public DataType type() {
        return field().dataType();
    }

    @Override
    public boolean nullable() {
        return field().nullable() || struct.nullable();
    }

    @Override
    public List<Expression> children() {
        return List.of(struct);
    }

    @Override
    public GetField withChildren(List<Expression> children) {
        return new GetField(children.get(0), index);
    }

    @Override
    public String show(Notation notation) {
        return struct.show(notation) + "." + name();
    }
}
