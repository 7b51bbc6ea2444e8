package dev.kindling.store;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What one task reads of a shuffle: the partitions from {@code first} up to {@code end}, or, where they are shared
 * among several tasks, the run of their rows that is number {@code part} of {@code parts}.
 */
public record ShuffleSlice(int first, int end, int part, int parts) {
    public static ShuffleSlice of(int first, int end) {
        return new ShuffleSlice(first, end, 0, 1);
    }

    /** These partitions, shared among {@code count} tasks. */
    public List<ShuffleSlice> split(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> new ShuffleSlice(first, end, number, count))
                .toList();
    }
}
