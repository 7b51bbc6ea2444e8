/** Small programs that show Kindling at work, and the command line that runs them. */
@NullMarked
package dev.kindling.examples;

import org.jspecify.annotations.NullMarked;
