package dev.kindling.rdd;

import dev.kindling.value.Words;

/**
 * One share of the pairs of an operation by key: a whole partition, or a bucket within buckets. The order of the results
 * depends on which shares were divided, and not on when memory ran short in them.
 *
 * @param number how often the partition was divided to get here
 * @param stamp tells this share from every other, and is the same when it is computed again
 */
record SpillRound(int number, long stamp) {
    /** Keys that are still together after this many rounds have equal hash codes, and cannot be divided. */
    private static final int MOST = 6;

    static SpillRound first(int operatorId, int partition) {
        return new SpillRound(0, Words.mix(((long) operatorId << Integer.SIZE) + partition));
    }

    boolean isLast() {
        return number == MOST;
    }

    SpillRound next(int bucket) {
        return new SpillRound(number + 1, Words.mix(stamp + 1 + bucket));
    }

    /** This share, where the key that came in this place is kept out of the buckets and given first. */
    SpillRound without(int key) {
        return new SpillRound(number, Words.mix(stamp - 1 - key));
    }
}
