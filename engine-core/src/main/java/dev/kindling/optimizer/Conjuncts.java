package dev.kindling.optimizer;

import dev.kindling.plan.Attribute;
import dev.kindling.plan.Expression;
import dev.kindling.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The terms of a condition, divided into those that move below a node and those that stay.
 *
 * <p>Terms are evaluated in order, so one that can fail moves only if it would meet no new row: all terms before it
 * move too, and the node drops no rows. A nondeterministic term stays, and so does all that follows it.
 */
public record Conjuncts(List<Expression> moved, List<Expression> kept) {
    public static Conjuncts divide(List<Expression> terms, boolean nodeDropsRows, Predicate<Expression> fitsBelow) {
        List<Expression> moved = new ArrayList<>();
        List<Expression> kept = new ArrayList<>();
        boolean blocked = false;
        for (Expression term : terms) {
            blocked |= !term.isDeterministic();
            boolean meetsNewRows = nodeDropsRows || !kept.isEmpty();
            (!blocked && fitsBelow.test(term) && !(meetsNewRows && term.canFail()) ? moved : kept).add(term);
        }
        return new Conjuncts(moved, kept);
    }

    /** A test for the terms that read only these columns. */
    static Predicate<Expression> readsOnly(List<Attribute> columns) {
        return term -> columns.containsAll(term.references());
    }

    /** The moved terms, in terms of the columns below. */
    List<Expression> movedAs(Map<Attribute, ? extends Expression> definitions) {
        return Trees.map(moved, term -> term.substitute(definitions));
    }
}
