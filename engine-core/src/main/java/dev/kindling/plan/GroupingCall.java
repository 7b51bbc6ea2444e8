package dev.kindling.plan;

import dev.kindling.error.KindlingException;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import java.util.List;

/** {@code grouping(key)} or {@code grouping_id(keys)}, until the analyzer replaces it. */
public record GroupingCall(boolean isId, List<Expression> keys) implements Expression {
    @Override
    public DataType type() {
        return isId ? SimpleType.LONG : SimpleType.BYTE;
    }

    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    public List<Expression> children() {
        return keys;
    }

    @Override
    public GroupingCall withChildren(List<Expression> children) {
        return new GroupingCall(isId, children);
    }

    @Override
    public String show(Notation notation) {
        return (isId ? "grouping_id(" : "grouping(") + notation.join(keys) + ")";
    }

    /** The error for such a call outside grouping sets. */
    public KindlingException misplaced() {
        return new KindlingException(
                "UNSUPPORTED_GROUPING_EXPRESSION",
                show(Notation.forNames()) + " can only be computed for the groups of ROLLUP, CUBE or GROUPING SETS.");
    }
}
