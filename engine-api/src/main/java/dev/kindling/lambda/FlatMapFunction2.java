package dev.kindling.lambda;

import java.io.Serializable;
import java.util.Iterator;

/** A function that gives any number of values for two. */
@FunctionalInterface
public interface FlatMapFunction2<A, B, R> extends Serializable {
    /** The results for these two arguments. */
    Iterator<R> call(A first, B second) throws Exception;
}
