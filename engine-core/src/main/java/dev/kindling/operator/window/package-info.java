/** Window functions, computed over many whole partitions at a time. */
@NullMarked
package dev.kindling.operator.window;

import org.jspecify.annotations.NullMarked;
