/** Conditions that are pushed into scans, so that they can skip data which no row of the result comes from. */
@NullMarked
package dev.kindling.predicate;

import org.jspecify.annotations.NullMarked;
