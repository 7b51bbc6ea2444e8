package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.List;
import java.util.Locale;

/**
 * {@code LIKE ANY}, {@code NOT ILIKE ALL} and their kin: one value that is matched against several patterns.
 *
 * @param function {@code like} or {@code ilike}
 * @param negated whether each match is negated, before {@code kind} joins them
 */
public record UnresolvedPatterns(
        Expression value, String function, boolean negated, Connective.Kind kind, List<Expression> patterns)
        implements UnresolvedExpression {
    @Override
    public List<Expression> children() {
        return Trees.concat(List.of(value), patterns);
    }

    @Override
    public UnresolvedPatterns withChildren(List<Expression> children) {
        return new UnresolvedPatterns(children.get(0), function, negated, kind, children.subList(1, children.size()));
    }

    @Override
    public String show(Notation notation) {
        return value.show(notation) + (negated ? " NOT " : " ") + function.toUpperCase(Locale.ROOT)
                + (kind == Connective.Kind.AND ? " ALL (" : " ANY (") + notation.join(patterns) + ")";
    }
}
