package dev.kindling.lambda;

import java.io.Serializable;

/** A function of two values. */
@FunctionalInterface
public interface Function2<A, B, R> extends Serializable {
    R call(A first, B second) throws Exception;
}
