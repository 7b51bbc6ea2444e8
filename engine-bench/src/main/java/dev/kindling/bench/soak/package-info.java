/** Long runs that look for leaks and for wrong answers under faults, and the file system that injects those. */
@NullMarked
package dev.kindling.bench.soak;

import org.jspecify.annotations.NullMarked;
