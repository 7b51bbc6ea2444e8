/** What jobs, stages, tasks and operators did, as plain records. This package is public API. */
@NullMarked
package dev.kindling.metrics;

import org.jspecify.annotations.NullMarked;
