package dev.kindling.bench;

import dev.kindling.Session;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** One job of 100,000 tasks with nothing to do. Its time in milliseconds, over 100, is the microseconds per task. */
final class EmptyTasks implements Workload {
    @Override
    public Set<Engine> engines() {
        return EnumSet.of(Engine.KINDLING);
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return () -> {
            session.parallelize(List.of(), 100_000).count();
            return session.lastJob().orElseThrow().tasks().size() + " tasks";
        };
    }
}
