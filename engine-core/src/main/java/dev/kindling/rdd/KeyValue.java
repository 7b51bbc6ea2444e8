package dev.kindling.rdd;

/** An element that has a key. */
public interface KeyValue<K, V> {
    K key();

    V value();
}
