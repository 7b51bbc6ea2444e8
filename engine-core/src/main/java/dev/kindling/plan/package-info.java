/**
 * Logical plans and their expressions, as immutable records. The analyzer replaces every node whose name starts with
 * {@code Unresolved}. A user's optimizer rule works on these records.
 */
@NullMarked
package dev.kindling.plan;

import org.jspecify.annotations.NullMarked;
