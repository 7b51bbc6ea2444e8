/** Parquet's encodings and codecs, on byte arrays. Nothing here knows a file or a schema. */
@NullMarked
package dev.kindling.format.parquet.encoding;

import org.jspecify.annotations.NullMarked;
