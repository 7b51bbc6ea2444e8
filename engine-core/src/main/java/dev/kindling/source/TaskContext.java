package dev.kindling.source;

import dev.kindling.config.Settings;
import dev.kindling.memory.Reservation;
import dev.kindling.scheduler.Task;

/** What a reader or a writer may use of the task that it runs in. */
public interface TaskContext {
    /** The settings that the action started with. */
    Settings settings();

    /** A share of the memory limit for buffers, given back when the task ends. {@code owner} names it in errors. */
    Reservation reserve(String owner);

    /** The bytes that all tasks may reserve together. */
    long memoryLimit();

    /** Adds to a figure of the operator's report, such as "malformed records dropped". */
    void count(String figure, long amount);

    /** Throws if the job is over. A loop that may run long without giving a batch calls it. */
    void checkCancelled();

    /** The context of one of the engine's own tasks. */
    static TaskContext of(Task task) {
        return new TaskContext() {
            @Override
            public Settings settings() {
                return task.settings();
            }

            @Override
            public Reservation reserve(String owner) {
                return task.newReservation(owner);
            }

            @Override
            public long memoryLimit() {
                return task.resources().memory().limit();
            }

            @Override
            public void count(String figure, long amount) {
                task.count(figure, amount);
            }

            @Override
            public void checkCancelled() {
                task.checkCancelled();
            }
        };
    }
}
