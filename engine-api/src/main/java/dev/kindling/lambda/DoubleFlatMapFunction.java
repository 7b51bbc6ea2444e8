package dev.kindling.lambda;

/** A function that gives any number of doubles for one value. */
@FunctionalInterface
public interface DoubleFlatMapFunction<T> extends FlatMapFunction<T, Double> {}
