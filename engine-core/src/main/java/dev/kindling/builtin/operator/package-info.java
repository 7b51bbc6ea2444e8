/** Comparison, arithmetic and logic. */
@NullMarked
package dev.kindling.builtin.operator;

import org.jspecify.annotations.NullMarked;
