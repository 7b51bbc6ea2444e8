package dev.kindling.lambda;

import java.io.Serializable;

/** A user-defined function of five arguments. Values are those of a {@code Row}, and may be null. */
@FunctionalInterface
public interface UDF5<T1, T2, T3, T4, T5, R> extends Serializable {
    /** The result for one row, of the type that the function was declared with, or null. */
    R call(T1 first, T2 second, T3 third, T4 fourth, T5 fifth) throws Exception;
}
