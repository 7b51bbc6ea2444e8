package dev.kindling.metrics;

/** How a job or an attempt at a task ended. */
public enum Outcome {
    SUCCEEDED,
    FAILED,
    CANCELLED
}
