/** The known settings, and immutable snapshots of their values. */
@NullMarked
package dev.kindling.config;

import org.jspecify.annotations.NullMarked;
