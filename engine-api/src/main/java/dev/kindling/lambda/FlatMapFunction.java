package dev.kindling.lambda;

import java.io.Serializable;
import java.util.Iterator;

/** A function that gives any number of values for one. */
@FunctionalInterface
public interface FlatMapFunction<T, R> extends Serializable {
    /** The values that stand in for this one, which may be none. */
    Iterator<R> call(T value) throws Exception;
}
