/**
 * AssertJ assertions on a frame's rows and plan. Start with {@link dev.kindling.testing.DataFrameAssert#assertThat}. This
 * package alone needs {@code org.assertj:assertj-core} on the class path.
 */
@NullMarked
package dev.kindling.testing;

import org.jspecify.annotations.NullMarked;
