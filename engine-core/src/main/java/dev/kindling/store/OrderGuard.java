package dev.kindling.store;

import dev.kindling.error.KindlingException;
import dev.kindling.scheduler.Task;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a lost partition from being replaced by one that does not fit the others, which would repeat some rows and drop
 * others. That takes rows that were chosen by their position, in this stage or an earlier one, from an order that has
 * changed: an operator that spills into buckets gives an order that depends on the memory that it got.
 */
public final class OrderGuard {
    private final String name;
    private final Runnable dropAll;
    private final Map<Integer, Provenance> earlier = new ConcurrentHashMap<>();
    private volatile boolean orderMatters;

    /** {@code dropAll} drops the partitions that are left, so that the next job makes all of them alike. */
    public OrderGuard(String name, Runnable dropAll) {
        this.name = name;
        this.dropAll = dropAll;
    }

    void noteOrderMatters() {
        orderMatters = true;
    }

    /** Says what a partition must be like when it is next computed. */
    public void expect(int partition, Provenance provenance) {
        earlier.put(partition, provenance);
    }

    /** Fails if the rows that {@code task} has computed may not stand in for the partition's earlier ones. */
    public void check(int partition, Task task) {
        Provenance before = earlier.remove(partition);
        if (before == null) {
            return;
        }
        Provenance now = Provenance.of(task);
        boolean otherRows = before.content() != now.content();
        if (otherRows) {
            dropAll.run();
        }
        if (otherRows || (orderMatters && before.order() != now.order())) {
            earlier.clear();
            throw new KindlingException(
                    "SPILL_FAILED",
                    "Part of " + name
                            + " was lost, and cannot be made again in the same order. Run the job again. Cache with MEMORY_AND_DISK, which drops nothing, and keep other programs away from spark.local.dir.");
        }
    }
}
