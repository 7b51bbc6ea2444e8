package dev.kindling.scheduler;

import org.jspecify.annotations.Nullable;

/** Stored data that a task needs is gone. The job makes it again, and then repeats the task. */
public final class DataLost extends RuntimeException {
    private final transient @Nullable Barrier<?, ?> barrier;

    /** {@code barrier} is the one to run again, or null if repeating the task is enough. */
    public DataLost(@Nullable Barrier<?, ?> barrier, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.barrier = barrier;
    }

    @Nullable
    Barrier<?, ?> barrier() {
        return barrier;
    }
}
