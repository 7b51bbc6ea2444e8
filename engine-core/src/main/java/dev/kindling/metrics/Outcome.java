package dev.kindling.metrics;

/** How a job or an attempt at a task ended. */
public enum Outcome {
    /** It did all that was wanted of it. */
    SUCCEEDED,
    /** It ended with an error. */
    FAILED,
    /** It was stopped, or its result was no longer wanted. */
    CANCELLED
}
