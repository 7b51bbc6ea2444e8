package dev.kindling.lambda;

import java.io.Serializable;

/** A user-defined function of two arguments. Values are those of a {@code Row}, and may be null. */
@FunctionalInterface
public interface UDF2<T1, T2, R> extends Serializable {
    /** The result for one row, of the type that the function was declared with, or null. */
    R call(T1 first, T2 second) throws Exception;
}
