package dev.kindling.plan;

/** The item of the select list at a position, counted from 1, in GROUP BY or ORDER BY. */
public record UnresolvedOrdinal(int position) implements UnresolvedExpression, Leaf<Expression> {
    /** A position if the key is a bare integer, and otherwise the key. */
    public static Expression of(Expression key) {
        return key instanceof Literal literal && literal.value() instanceof Integer position
                ? new UnresolvedOrdinal(position)
                : key;
    }

    @Override
    public String show(Notation notation) {
        return String.valueOf(position);
    }
}
