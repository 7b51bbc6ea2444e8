/** Mathematical and bitwise functions. */
@NullMarked
package dev.kindling.builtin.math;

import org.jspecify.annotations.NullMarked;
