/** Spark's data types, and their DDL. This package is public API. */
@NullMarked
package dev.kindling.types;

import org.jspecify.annotations.NullMarked;
