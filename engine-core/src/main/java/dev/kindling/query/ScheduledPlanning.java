package dev.kindling.query;

import dev.kindling.config.Settings;
import dev.kindling.scheduler.JobSpec;
import dev.kindling.scheduler.Node;
import dev.kindling.scheduler.Scheduler;
import dev.kindling.source.Planning;
import dev.kindling.source.TaskContext;
import java.util.List;
import java.util.function.BiFunction;

/** Lends a session's scheduler to a source. */
public record ScheduledPlanning(Scheduler scheduler, Settings settings) implements Planning {
    @Override
    public <T, R> List<R> runAll(String description, List<T> items, BiFunction<T, TaskContext, R> work) {
        Node<T> tasks = Node.source(
                items.size(), (partition, task) -> List.of(items.get(partition)).iterator());
        return scheduler
                .run(
                        new JobSpec(description, settings, items.size() == 1),
                        tasks,
                        (task, item) -> work.apply(item.next(), TaskContext.of(task)))
                .partitions();
    }
}
