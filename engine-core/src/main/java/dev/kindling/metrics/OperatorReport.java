package dev.kindling.metrics;

import java.time.Duration;

/**
 * What one operator of a physical plan did, in one task or in all.
 *
 * @param id the same for one operator in all tasks of a job
 * @param rows the rows that it gave out
 * @param time its own time, without that of its inputs
 */
public record OperatorReport(
        int id, String name, long rows, Duration time, long peakMemoryBytes, long shuffledBytes, long spilledBytes) {
    /** Adds up two tasks' figures, except for memory, which is the larger. */
    public OperatorReport plus(OperatorReport other) {
        return new OperatorReport(
                id,
                name,
                rows + other.rows,
                time.plus(other.time),
                Math.max(peakMemoryBytes, other.peakMemoryBytes),
                shuffledBytes + other.shuffledBytes,
                spilledBytes + other.spilledBytes);
    }
}
