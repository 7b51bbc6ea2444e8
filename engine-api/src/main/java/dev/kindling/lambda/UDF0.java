package dev.kindling.lambda;

import java.io.Serializable;

/** A user-defined function of no arguments. Values are those of a {@code Row}, and may be null. */
@FunctionalInterface
public interface UDF0<R> extends Serializable {
    /** The result for one row, of the type that the function was declared with, or null. */
    R call() throws Exception;
}
