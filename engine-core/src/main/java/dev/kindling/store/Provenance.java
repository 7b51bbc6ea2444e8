package dev.kindling.store;

import dev.kindling.scheduler.Task;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;

/**
 * Stamps of the chance events that some rows depend on, such as the memory that an operator got. Rows that are computed
 * twice with equal stamps are the same. Both stamps are 0 where nothing was left to chance.
 *
 * @param order what the order of the rows depends on
 * @param content what it depends on which rows these are
 */
public record Provenance(long order, long content) {
    static final Provenance CERTAIN = new Provenance(0, 0);

    /** An odd turn keeps a stamp from wearing away as it is summed, stage after stage. */
    private static final int TURN = 17;

    /** Sets, since an input that is read twice adds no more chance. */
    private static final class Stamps implements Task.Update {
        final Set<Long> order = new HashSet<>();
        final Set<Long> content = new HashSet<>();
        boolean usedByPosition;
        int spills;

        @Override
        public void commit() {}
    }

    /** Says that this task's rows might come in another order if it ran again. */
    public static void noteReordered(Task task) {
        stampsOf(task).order.add(ThreadLocalRandom.current().nextLong());
    }

    /** Says that this task has set rows aside in buckets, which gives them in a new order each time. */
    public static void noteSpilled(Task task) {
        noteReordered(task);
        countSpill(task);
    }

    /** Says that this task reads such rows from a cache that may have to compute them again. */
    static void countSpill(Task task) {
        stampsOf(task).spills++;
    }

    /** Counts both of those so far. Rows from a shuffle, or from a cache that drops nothing, keep their order and do not count. */
    public static IntSupplier spillsOf(Task task) {
        Stamps stamps = stampsOf(task);
        return () -> stamps.spills;
    }

    /** Says that this task numbers or pairs its rows by position, so that another order gives other rows. */
    public static void noteUsedByPosition(Task task) {
        stampsOf(task).usedByPosition = true;
    }

    /** That of the rows which a task has computed so far. */
    static Provenance of(Task task) {
        Stamps stamps = stampsOf(task);
        long order = sum(stamps.order);
        return new Provenance(order, sum(stamps.content) + (stamps.usedByPosition ? order : 0));
    }

    /** That of one reader's share of all of a shuffle's {@code outputs}. */
    static Provenance ofShare(List<? extends BlockSet<?>> outputs, boolean byPosition) {
        long all = 0;
        for (BlockSet<?> output : outputs) {
            all += output.provenance().order + output.provenance().content;
        }
        long stamp = Long.rotateLeft(all, TURN);
        return byPosition ? new Provenance(0, stamp) : new Provenance(stamp, 0);
    }

    /** Says that a task reads rows of this provenance. */
    public void passTo(Task task) {
        if (order != 0) {
            stampsOf(task).order.add(order);
        }
        if (content != 0) {
            stampsOf(task).content.add(content);
        }
    }

    private static Stamps stampsOf(Task task) {
        return task.updateOf(Stamps.class, Stamps::new);
    }

    private static long sum(Set<Long> stamps) {
        long sum = 0;
        for (long stamp : stamps) {
            sum += stamp;
        }
        return sum;
    }
}
