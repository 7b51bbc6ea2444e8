/** Runs the phases of a query in order, explains them, and holds the seam behind which another engine can stand. */
@NullMarked
package dev.kindling.query;

import org.jspecify.annotations.NullMarked;
