/**
 * Kindling's API: Spark's DataFrames and RDDs, in one JVM. Start with {@link dev.kindling.Session}, and import
 * {@link dev.kindling.Functions} statically.
 */
@NullMarked
package dev.kindling;

import org.jspecify.annotations.NullMarked;
