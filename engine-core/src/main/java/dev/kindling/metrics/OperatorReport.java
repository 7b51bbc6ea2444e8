package dev.kindling.metrics;

import com.google.common.collect.ImmutableSortedMap;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one operator of a physical plan did, in one task or in all.
 *
 * @param id the same for one operator in all tasks of a job
 * @param rows the rows that it gave out
 * @param time its own time, without that of its inputs
 * @param counts figures of its own by name, such as "malformed records dropped" or "row groups skipped"
 */
public record OperatorReport(
        int id,
        String name,
        long rows,
        Duration time,
        long peakMemoryBytes,
        long shuffledBytes,
        long spilledBytes,
        Map<String, Long> counts) {
    /** Each operator of these tasks with its figures added up, in the order of their ids. */
    public static List<OperatorReport> sum(List<TaskReport> tasks) {
        Map<Integer, OperatorReport> sums = new TreeMap<>();
        for (TaskReport task : tasks) {
            task.operators().forEach(operator -> sums.merge(operator.id(), operator, OperatorReport::plus));
        }
        return List.copyOf(sums.values());
    }

    /** Adds up two tasks' figures, except for memory, which is the larger. */
    public OperatorReport plus(OperatorReport other) {
        Map<String, Long> sums = new TreeMap<>(counts);
        other.counts.forEach((figure, count) -> sums.merge(figure, count, Long::sum));
        return new OperatorReport(
                id,
                name,
                rows + other.rows,
                time.plus(other.time),
                Math.max(peakMemoryBytes, other.peakMemoryBytes),
                shuffledBytes + other.shuffledBytes,
                spilledBytes + other.spilledBytes,
                ImmutableSortedMap.copyOf(sums));
    }
}
