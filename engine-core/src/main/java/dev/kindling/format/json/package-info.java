/** JSON files: a scanner that leaves values in place, inference that keeps them exact, and reading into nested vectors. */
@NullMarked
package dev.kindling.format.json;

import org.jspecify.annotations.NullMarked;
