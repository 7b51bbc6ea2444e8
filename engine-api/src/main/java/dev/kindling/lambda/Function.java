package dev.kindling.lambda;

import java.io.Serializable;

/** A function of one value. */
@FunctionalInterface
public interface Function<T, R> extends Serializable {
    R call(T value) throws Exception;
}
