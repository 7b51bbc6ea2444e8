/** Reads row groups, page by page, into vectors. */
@NullMarked
package dev.kindling.format.parquet.read;

import org.jspecify.annotations.NullMarked;
