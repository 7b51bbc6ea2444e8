/** Functions of dates, timestamps and intervals. */
@NullMarked
package dev.kindling.builtin.temporal;

import org.jspecify.annotations.NullMarked;
