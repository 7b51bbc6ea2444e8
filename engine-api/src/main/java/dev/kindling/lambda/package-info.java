/** The lambdas that RDD operations take, under Spark's names. They may throw, and are serialized only to leave the JVM. */
@NullMarked
package dev.kindling.lambda;

import org.jspecify.annotations.NullMarked;
