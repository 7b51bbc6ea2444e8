/** Hashes, binary encodings, URLs and JSON. */
@NullMarked
package dev.kindling.builtin.encoding;

import org.jspecify.annotations.NullMarked;
