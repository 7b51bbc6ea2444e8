package dev.kindling.metrics;

/**
 * Told what a session's jobs are doing. One job's events come in order, on the thread that called its action, and its
 * next stage waits for them. An exception from a listener is logged and otherwise ignored.
 */
public interface JobListener {
    /** An action has begun. The id is what {@code cancelJob} takes. */
    default void onJobStart(int jobId, String description) {}

    /** Also called when a finished stage runs some of its tasks again, to replace lost output. */
    default void onStageStart(int jobId, int stageId, String name, int tasks) {}

    /** An attempt at a partition has begun. */
    default void onTaskStart(int jobId, int stageId, int partition, int attempt) {}

    /** An attempt has ended, with any outcome. */
    default void onTaskEnd(TaskReport task) {}

    /** A stage has ended. */
    default void onStageEnd(StageReport stage) {}

    /** A job has ended, with any outcome. */
    default void onJobEnd(JobReport job) {}
}
