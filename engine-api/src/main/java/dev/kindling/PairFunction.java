package dev.kindling;

import dev.kindling.lambda.Function;

/** A function that gives a key and a value. */
@FunctionalInterface
public interface PairFunction<T, K, V> extends Function<T, Pair<K, V>> {}
