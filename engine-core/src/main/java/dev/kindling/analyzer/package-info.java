/** Resolves names and types and inserts casts, in one pass from the leaves up. Whatever is wrong fails here. */
@NullMarked
package dev.kindling.analyzer;

import org.jspecify.annotations.NullMarked;
