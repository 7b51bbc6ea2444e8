package dev.kindling.analyzer;

import com.google.common.collect.ImmutableSet;
import dev.kindling.plan.Call;
import dev.kindling.plan.Connective;
import dev.kindling.plan.Expression;
import java.util.Comparator;

/** Makes expressions equal that differ only in the order of operands where order does not count, as {@code a + b} and {@code b + a} do. */
final class Canonical {
    private static final ImmutableSet<String> COMMUTATIVE = ImmutableSet.of("+", "*", "=", "<=>", "&", "|", "^");

    private Canonical() {}

    static Expression of(Expression resolved) {
        return resolved.transformUp(node -> commutes(node)
                ? node.withChildren(node.children().stream()
                        .sorted(Comparator.comparingInt(Expression::hashCode))
                        .toList())
                : node);
    }

    /** Whether both are the same up to that order. It is cheap for most that are not. */
    static boolean same(Expression a, Expression b) {
        return a.equals(b)
                || (a.getClass() == b.getClass()
                        && !a.children().isEmpty()
                        && a.references().equals(b.references())
                        && of(a).equals(of(b)));
    }

    private static boolean commutes(Expression node) {
        return node instanceof Connective
                || (node instanceof Call call
                        && !call.isUsers()
                        && COMMUTATIVE.contains(call.function().name()));
    }
}
