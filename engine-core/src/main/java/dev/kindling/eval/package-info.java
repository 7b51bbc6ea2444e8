/**
 * Evaluates expressions over batches. A tree of function calls runs as one loop, which is interpreted for a few rows
 * and generated for many. What decides which rows see what, such as {@code CASE} and {@code AND}, is written once here.
 */
@NullMarked
package dev.kindling.eval;

import org.jspecify.annotations.NullMarked;
