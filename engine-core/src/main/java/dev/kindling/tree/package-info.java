/** Immutable trees: traversal, rewriting by rules, and printing. Plans and expressions are such trees. */
@NullMarked
package dev.kindling.tree;

import org.jspecify.annotations.NullMarked;
