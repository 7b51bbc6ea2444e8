package dev.kindling.lambda;

import java.io.Serializable;

/** A function of one value. */
@FunctionalInterface
public interface Function<T, R> extends Serializable {
    /** The result for one value. An exception fails the task's attempt. */
    R call(T value) throws Exception;
}
