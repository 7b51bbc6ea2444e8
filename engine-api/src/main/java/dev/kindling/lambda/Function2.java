package dev.kindling.lambda;

import java.io.Serializable;

/** A function of two values. */
@FunctionalInterface
public interface Function2<A, B, R> extends Serializable {
    /** The result for two values. An exception fails the task's attempt. */
    R call(A first, B second) throws Exception;
}
