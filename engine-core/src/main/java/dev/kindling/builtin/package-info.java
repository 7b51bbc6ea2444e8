/** The built-in functions and casts, one sub-package for each family, and the index through which they are found. */
@NullMarked
package dev.kindling.builtin;

import org.jspecify.annotations.NullMarked;
