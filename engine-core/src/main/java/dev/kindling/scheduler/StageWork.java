package dev.kindling.scheduler;

/** What the tasks of one stage do with the partitions of its last node. */
abstract class StageWork {
    /** The rest of one attempt at one partition. */
    @FunctionalInterface
    interface Body {
        /** Returns true when it is done, and false to pause: it is called again once the partition is wanted. */
        boolean proceed();
    }

    abstract String name();

    abstract Node<?> input();

    /** The partitions that should be worked on now. */
    abstract int[] wanted(int partitionCount);

    abstract boolean isComplete();

    abstract Body begin(Task task);

    /** Forgets a failed attempt. Returns false if some of its output has been used, so that it cannot be repeated. */
    boolean rewind(int partition) {
        return true;
    }

    void retain(Job job) {}

    /** The job reads the results no more, unless it retains them again. */
    void letGo(Job job) {}

    void release(Job job) {}
}
