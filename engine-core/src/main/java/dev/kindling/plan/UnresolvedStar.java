package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All columns, or those under a qualifier, of a struct or of one DataFrame. */
public record UnresolvedStar(List<String> target, @Nullable Analyzed frame)
        implements UnresolvedExpression, Leaf<Expression> {
    @Override
    public String show(Notation notation) {
        return String.join(".", Trees.concat(target, List.of("*")));
    }
}
