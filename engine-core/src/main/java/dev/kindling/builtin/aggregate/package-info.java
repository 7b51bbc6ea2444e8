/** Aggregate functions. */
@NullMarked
package dev.kindling.builtin.aggregate;

import org.jspecify.annotations.NullMarked;
