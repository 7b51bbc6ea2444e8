/** RDD operations as data, and their translation into the scheduler's lineage graph. Elements are plain objects. */
@NullMarked
package dev.kindling.rdd;

import org.jspecify.annotations.NullMarked;
