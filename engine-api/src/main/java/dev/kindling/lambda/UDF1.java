package dev.kindling.lambda;

import java.io.Serializable;

/** A user-defined function of one argument. Values are those of a {@code Row}, and may be null. */
@FunctionalInterface
public interface UDF1<T1, R> extends Serializable {
    /** The result for one row, of the type that the function was declared with, or null. */
    R call(T1 first) throws Exception;
}
