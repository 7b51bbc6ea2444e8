/** The interface between the engine and the data that it reads, and the finding and splitting of files. */
@NullMarked
package dev.kindling.source;

import org.jspecify.annotations.NullMarked;
