package dev.kindling.source;

import dev.kindling.config.Settings;
import java.util.List;
import java.util.function.BiFunction;

/** What a source may use while it learns its schema and divides its data. */
public interface Planning {
    /** The settings of the query that is being planned. */
    Settings settings();

    /** Runs one job with a task for each item, and gives the results in order. A task may be retried. */
    <T, R> List<R> runAll(String description, List<T> items, BiFunction<T, TaskContext, R> work);
}
