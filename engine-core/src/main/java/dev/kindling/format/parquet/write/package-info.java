/** Writes batches as row groups, with dictionaries, statistics and page indexes. */
@NullMarked
package dev.kindling.format.parquet.write;

import org.jspecify.annotations.NullMarked;
