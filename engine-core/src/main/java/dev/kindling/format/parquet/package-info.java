/** The Parquet format: what joins its reader and its writer to the source interface. */
@NullMarked
package dev.kindling.format.parquet;

import org.jspecify.annotations.NullMarked;
