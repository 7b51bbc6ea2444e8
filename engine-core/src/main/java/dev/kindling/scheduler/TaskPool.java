package dev.kindling.scheduler;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of all jobs on a fixed number of threads. A free thread serves the job with the fewest running tasks,
 * and that job's stages in turn, so no job starves another and independent stages advance together.
 */
public final class TaskPool {
    /** Deep plans are deep pipelines. Only the part of a stack that is used takes memory. */
    private static final long STACK_BYTES = 64L << 20;

    private static final int IDLE_SECONDS = 5;
    private static final TaskPool SHARED = new TaskPool(Runtime.getRuntime().availableProcessors(), newThreads());

    /** One job's waiting tasks, in one queue for each stage. */
    static final class Lane {
        private final Deque<Deque<Runnable>> stages = new ArrayDeque<>(4);
        private int running;

        private @Nullable Runnable poll() {
            Deque<Runnable> stage = stages.poll();
            if (stage == null) {
                return null;
            }
            Runnable task = stage.poll();
            if (!stage.isEmpty()) {
                stages.add(stage);
            }
            return task;
        }
    }

    private final int size;
    private final Executor threads;
    private final Set<Lane> waiting = new LinkedHashSet<>();
    private int workers;

    private TaskPool(int size, Executor threads) {
        this.size = size;
        this.threads = threads;
    }

    /** The pool of all sessions that set no thread count of their own. */
    public static TaskPool shared() {
        return SHARED;
    }

    /** A separate pool. Its threads, like all of Kindling's, start on demand and end when idle. */
    public static TaskPool ofSize(int size) {
        return new TaskPool(size, SHARED.threads);
    }

    private static Executor newThreads() {
        AtomicInteger numbers = new AtomicInteger();
        return new ThreadPoolExecutor(
                0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                    Thread thread =
                            new Thread(null, work, "kindling-task-" + numbers.incrementAndGet(), STACK_BYTES, false);
                    thread.setDaemon(true);
                    return thread;
                });
    }

    int size() {
        return size;
    }

    /** Queues the tasks of several stages at once, so that the first threads start on different stages. */
    void submit(Lane lane, List<Deque<Runnable>> stages) {
        int starting;
        synchronized (this) {
            lane.stages.addAll(stages);
            waiting.add(lane);
            starting = Math.min(
                    size - workers, stages.stream().mapToInt(Deque::size).sum());
            workers += starting;
        }
        for (int i = 0; i < starting; i++) {
            threads.execute(this::work);
        }
    }

    /** A task for the job's own caller to run, if the pool is running none of that job's. */
    synchronized @Nullable Runnable takeIfUnserved(Lane lane) {
        return lane.running == 0 ? take(lane) : null;
    }

    synchronized void drop(Lane lane) {
        lane.stages.clear();
        waiting.remove(lane);
    }

    private @Nullable Runnable take(Lane lane) {
        Runnable task = lane.poll();
        waiting.remove(lane);
        if (!lane.stages.isEmpty()) {
            waiting.add(lane);
        }
        return task;
    }

    private void work() {
        Lane lane = null;
        while (true) {
            Runnable task;
            synchronized (this) {
                if (lane != null) {
                    lane.running--;
                }
                if (waiting.isEmpty()) {
                    workers--;
                    return;
                }
                lane = Collections.min(waiting, Comparator.comparingInt(other -> other.running));
                lane.running++;
                task = requireNonNull(take(lane));
            }
            task.run();
            // User code may have left the flag set, and the next task must not see it.
            Thread.interrupted();
        }
    }
}
