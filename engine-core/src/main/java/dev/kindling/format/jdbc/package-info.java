/** Database tables and queries, through any JDBC driver. */
@NullMarked
package dev.kindling.format.jdbc;

import org.jspecify.annotations.NullMarked;
