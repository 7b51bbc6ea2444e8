package dev.kindling.metrics;

import java.time.Duration;
import java.util.List;

/**
 * What one stage did.
 *
 * @param id counts from 1 within the job
 * @param inputs the ids of the stages of this job whose output it waited for
 * @param partitions the number of tasks that the whole stage has
 * @param tasks every attempt that has ended, in that order
 */
public record StageReport(
        int jobId, int id, String name, List<Integer> inputs, int partitions, Duration time, List<TaskReport> tasks) {
    /** The time of all attempts, added up over the threads. */
    public Duration taskTime() {
        return tasks.stream().map(TaskReport::time).reduce(Duration.ZERO, Duration::plus);
    }

    /** The bytes that its tasks handed to a shuffle. */
    public long shuffleBytesWritten() {
        return tasks.stream().mapToLong(TaskReport::shuffleBytesWritten).sum();
    }

    /** The bytes that its tasks moved to disk for lack of memory. */
    public long spilledBytes() {
        return tasks.stream().mapToLong(TaskReport::spilledBytes).sum();
    }
}
