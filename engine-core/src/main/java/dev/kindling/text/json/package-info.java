/** JSON to and from vectors, its paths, and the types that it implies, as Spark has them. It stands on Jackson. */
@NullMarked
package dev.kindling.text.json;

import org.jspecify.annotations.NullMarked;
