package dev.kindling.plan;

import dev.kindling.types.DataType;
import java.util.List;

/** A value to sort by, with its direction. */
public record SortOrder(Expression value, boolean ascending, boolean nullsFirst) implements Expression {
    /** The order itself if it is one, and otherwise ascending with nulls first. */
    public static SortOrder of(Expression key) {
        return key instanceof SortOrder order ? order : new SortOrder(key, true, true);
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
    public SortOrder withChildren(List<Expression> children) {
        return new SortOrder(children.get(0), ascending, nullsFirst);
    }

    @Override
    public String show(Notation notation) {
        return value.show(notation) + (ascending ? " ASC" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
}
