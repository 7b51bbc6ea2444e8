package dev.kindling.tree;

/**
 * Rewrites one node of a tree, and returns that same object where it does not apply. The {@link RuleDriver} owns
 * traversal, the fixed point, tracing and checks.
 */
@FunctionalInterface
public interface Rule<T> {
    T rewrite(T node);
}
