package dev.kindling.lambda;

import java.io.Serializable;

/** A user-defined function of six arguments. Values are those of a {@code Row}, and may be null. */
@FunctionalInterface
public interface UDF6<T1, T2, T3, T4, T5, T6, R> extends Serializable {
    /** The result for one row, of the type that the function was declared with, or null. */
    R call(T1 first, T2 second, T3 third, T4 fourth, T5 fifth, T6 sixth) throws Exception;
}
