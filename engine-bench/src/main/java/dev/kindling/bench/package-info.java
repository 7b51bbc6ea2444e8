/** Times Kindling beside DuckDB and Spark, each in a JVM of its own, and checks that their answers agree. */
@NullMarked
package dev.kindling.bench;

import org.jspecify.annotations.NullMarked;
