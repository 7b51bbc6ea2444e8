package dev.kindling.spark;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkStatusTracker;

/** The tasks that outlive a failed job, and would bring back a staging folder that was deleted before they end. */
final class Stragglers {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private Stragglers() {}

    /** Waits a while for the tasks of the jobs that this thread has submitted. */
    static void await(SparkContext context) {
        String tag = context.getJobTags()
                .find(name -> name.startsWith(SparkJobs.TAG_PREFIX))
                .get();
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        do {
            // The tracker hears of a job a moment after it has begun.
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        } while (isBusy(context.statusTracker(), tag) && Instant.now().isBefore(deadline));
    }

    private static boolean isBusy(SparkStatusTracker tracker, String tag) {
        return Arrays.stream(tracker.getJobIdsForTag(tag))
                .anyMatch(id -> tracker.getJobInfo(id)
                        .exists(job -> job.status() == JobExecutionStatus.RUNNING
                                || Arrays.stream(job.stageIds()).anyMatch(stage -> hasTasks(tracker, stage))));
    }

    private static boolean hasTasks(SparkStatusTracker tracker, int stage) {
        return tracker.getStageInfo(stage).exists(info -> info.numActiveTasks() > 0);
    }
}
