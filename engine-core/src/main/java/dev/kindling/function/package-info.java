/**
 * How functions are defined and chosen. {@link dev.kindling.function.Scalar} states the calling convention; the
 * definitions are in {@code dev.kindling.builtin}.
 */
@NullMarked
package dev.kindling.function;

import org.jspecify.annotations.NullMarked;
