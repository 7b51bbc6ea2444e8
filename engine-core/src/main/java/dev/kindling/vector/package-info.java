/**
 * Columns as primitive arrays, and batches of them. A vector is immutable once built and knows only how it is stored;
 * its SQL type lives in the plan.
 */
@NullMarked
package dev.kindling.vector;

import org.jspecify.annotations.NullMarked;
