package dev.kindling;

import dev.kindling.lambda.FlatMapFunction;

/** A function that gives any number of keys with their values. */
@FunctionalInterface
public interface PairFlatMapFunction<T, K, V> extends FlatMapFunction<T, Pair<K, V>> {}
