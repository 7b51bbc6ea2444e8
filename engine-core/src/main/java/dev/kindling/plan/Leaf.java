package dev.kindling.plan;

import dev.kindling.tree.Tree;
import java.util.List;

/** A node with no children. */
public interface Leaf<T extends Tree<T>> extends Tree<T> {
    @Override
    default List<T> children() {
        return List.of();
    }

    @Override
    @SuppressWarnings("unchecked") // A leaf is of its own family.
    default T withChildren(List<T> children) {
        return (T) this;
    }
}
