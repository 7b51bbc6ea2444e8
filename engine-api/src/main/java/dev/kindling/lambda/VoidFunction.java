package dev.kindling.lambda;

import java.io.Serializable;

/** A function that is called for its effect. */
@FunctionalInterface
public interface VoidFunction<T> extends Serializable {
    /** Acts on one value. A task that is tried again calls it again for the same values. */
    void call(T value) throws Exception;
}
