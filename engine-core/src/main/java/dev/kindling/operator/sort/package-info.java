/** Sorting, and keeping the first rows of an order. */
@NullMarked
package dev.kindling.operator.sort;

import org.jspecify.annotations.NullMarked;
