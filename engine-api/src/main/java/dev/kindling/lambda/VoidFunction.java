package dev.kindling.lambda;

import java.io.Serializable;

/** A function that is called for its effect. */
@FunctionalInterface
public interface VoidFunction<T> extends Serializable {
    void call(T value) throws Exception;
}
