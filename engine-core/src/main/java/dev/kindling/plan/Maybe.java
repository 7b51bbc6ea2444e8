package dev.kindling.plan;

import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import java.util.List;

/**
 * A copy of a condition that can fail, for use ahead of its place. It never fails: where the condition would, it is true.
 * The condition itself stays where the query has it, and has the last word.
 */
public record Maybe(Expression condition) implements Expression {
    @Override
    public DataType type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public List<Expression> children() {
        return List.of(condition);
    }

    @Override
    public Maybe withChildren(List<Expression> children) {
        return new Maybe(children.get(0));
    }

    @Override
    public String show(Notation notation) {
        return notation.call("maybe", children());
    }

    /** The condition, whether or not {@code term} is a copy of it. */
    public static Expression unwrap(Expression term) {
        return term instanceof Maybe maybe ? maybe.condition : term;
    }
}
