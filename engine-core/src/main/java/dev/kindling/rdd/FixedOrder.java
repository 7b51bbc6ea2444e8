package dev.kindling.rdd;

import dev.kindling.error.KindlingException;
import dev.kindling.scheduler.Node;
import dev.kindling.scheduler.Task;
import dev.kindling.store.Provenance;
import java.util.Iterator;
import java.util.function.IntSupplier;

/**
 * The input of an operation that is wrong unless every computation of it has one order. A grouping that spills has an order of
 * its own each time, so that fails the job.
 */
final class FixedOrder implements Iterator<Object> {
    private final String operation;
    private final IntSupplier spills;
    private final Iterator<Object> elements;

    FixedOrder(String operation, Node<Object> input, int partition, Task task) {
        this.operation = operation;
        Provenance.noteUsedByPosition(task);
        spills = Provenance.spillsOf(task);
        int before = spills.getAsInt();
        elements = input.compute(partition, task);
        requireNoneSince(before);
    }

    @Override
    public boolean hasNext() {
        int before = spills.getAsInt();
        boolean more = elements.hasNext();
        requireNoneSince(before);
        return more;
    }

    @Override
    public Object next() {
        return elements.next();
    }

    private void requireNoneSince(int before) {
        if (spills.getAsInt() != before) {
            throw new KindlingException(
                    "SPILL_FAILED",
                    operation + " goes by position, and its input spilled, which gives another order each time."
                            + " Sort that RDD first, or persist it with MEMORY_AND_DISK.");
        }
    }
}
