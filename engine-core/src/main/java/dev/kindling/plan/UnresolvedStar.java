package dev.kindling.plan;

import dev.kindling.tree.Trees;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All columns, or those under a qualifier, of a struct or of one DataFrame.
 *
 * @param excepted the columns and fields to leave out, each as the parts of its name
 */
public record UnresolvedStar(List<String> target, @Nullable Analyzed frame, List<List<String>> excepted)
        implements UnresolvedExpression, Leaf<Expression> {
    /** A star that leaves nothing out. */
    public UnresolvedStar(List<String> target, @Nullable Analyzed frame) {
        this(target, frame, List.of());
    }

    @Override
    public String show(Notation notation) {
        String star = String.join(".", Trees.concat(target, List.of("*")));
        return excepted.isEmpty()
                ? star
                : star + " EXCEPT (" + Trees.join(Trees.map(excepted, parts -> String.join(".", parts))) + ")";
    }
}
