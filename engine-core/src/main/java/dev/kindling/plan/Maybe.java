package dev.kindling.plan;

import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import java.util.List;

/**
 * A condition that only saves work, since one further up the plan drops the same rows. It may let any row through, and
 * does so where it would fail. That lets a condition which can fail be tried ahead of the joins that guard it.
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
        return condition.canFail() ? notation.call("maybe", children()) : condition.show(notation);
    }

    /** The condition, whether or not {@code term} is a copy of it. */
    public static Expression unwrap(Expression term) {
        return term instanceof Maybe maybe ? maybe.condition : term;
    }

    /** A condition that may stand for the term, and lets no row through that the term need not. */
    public static Expression firm(Expression term) {
        return term instanceof Maybe maybe && !maybe.condition.canFail() ? maybe.condition : term;
    }
}
