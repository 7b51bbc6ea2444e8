package dev.kindling.metrics;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at one task did.
 *
 * @param attempt counts from 0
 * @param start the time since the start of the job
 * @param peakMemoryBytes the sum of the largest sizes of its reservations
 * @param recomputed the lost shuffle outputs and cached partitions that it made again
 * @param error the message of its failure, if it failed
 */
public record TaskReport(
        int jobId,
        int stageId,
        int partition,
        int attempt,
        Outcome outcome,
        String thread,
        Duration start,
        Duration time,
        long shuffleRowsWritten,
        long shuffleBytesWritten,
        long shuffleBytesRead,
        long spilledBytes,
        long peakMemoryBytes,
        List<String> recomputed,
        List<OperatorReport> operators,
        @Nullable String error) {}
