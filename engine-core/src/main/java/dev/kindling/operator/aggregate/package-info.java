/** Hash aggregation. */
@NullMarked
package dev.kindling.operator.aggregate;

import org.jspecify.annotations.NullMarked;
