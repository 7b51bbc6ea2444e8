/** The one exception that Kindling throws, and the wording that its messages share. */
@NullMarked
package dev.kindling.error;

import org.jspecify.annotations.NullMarked;
