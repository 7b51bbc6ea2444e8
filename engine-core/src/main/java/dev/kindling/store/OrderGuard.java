package dev.kindling.store;

import dev.kindling.error.KindlingException;
import dev.kindling.scheduler.Task;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a lost map output from being replaced by one in another order, where readers chose rows by their position: that
 * would repeat some rows and drop others. An operator that spills into buckets gives its rows in an order that depends
 * on the memory that it got.
 */
public final class OrderGuard {
    private static final class Mark implements Task.Update {
        boolean reordered;

        @Override
        public void commit() {}
    }

    private final Set<Integer> reordered = ConcurrentHashMap.newKeySet();
    private final Set<Integer> lost = ConcurrentHashMap.newKeySet();
    private volatile boolean orderMatters;

    /** Says that this task's rows might come in another order if it ran again. */
    public static void noteReordered(Task task) {
        markOf(task).reordered = true;
    }

    private static Mark markOf(Task task) {
        return task.updateOf(Mark.class, Mark::new);
    }

    void noteOrderMatters() {
        orderMatters = true;
    }

    void noteLost(int map) {
        lost.add(map);
    }

    /** Called as a map task ends. It fails if that task's output may not stand in for one that was lost. */
    void check(Task task, String shuffle) {
        int map = task.partition();
        boolean before = reordered.remove(map);
        boolean now = markOf(task).reordered;
        if (now) {
            reordered.add(map);
        }
        if (lost.remove(map) && orderMatters && (before || now)) {
            throw new KindlingException(
                    "SPILL_FAILED",
                    "Output of " + shuffle
                            + " was lost, and cannot be made again in the same order. Run the job again, and keep other programs away from spark.local.dir.");
        }
    }
}
