package dev.kindling.tree;

import java.util.List;

/** Rules that run together, in order, again and again until none of them changes the tree. */
public record RuleBatch<T>(String name, List<Step<T>> steps) {
    /** Which nodes a rule is shown. */
    public enum Order {
        TOP_DOWN,
        BOTTOM_UP,
        /** Only the root, for a rule that carries something down the tree by itself. */
        ROOT
    }

    /** A rule under the name by which it is traced and turned off. */
    public record Step<T>(String name, Order order, Rule<T> rule) {
        /** A step that is named after its rule's class. */
        public static <T> Step<T> of(Order order, Rule<T> rule) {
            return new Step<>(rule.getClass().getSimpleName(), order, rule);
        }
    }
}
