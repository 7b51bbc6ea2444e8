package dev.kindling.lambda;

import java.io.Serializable;

/** A function that gives a double. */
@FunctionalInterface
public interface DoubleFunction<T> extends Serializable {
    /** The number for one element. */
    double call(T value) throws Exception;
}
