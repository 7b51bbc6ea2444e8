/** Runs generated queries over generated tables on Kindling and on Spark, and reports where they differ. */
@NullMarked
package dev.kindling.bench.differential;

import org.jspecify.annotations.NullMarked;
