/** Functions of arrays, maps and structs. */
@NullMarked
package dev.kindling.builtin.collection;

import org.jspecify.annotations.NullMarked;
