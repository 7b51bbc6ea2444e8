package dev.kindling;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.lambda.Function;
import org.jspecify.annotations.Nullable;

/**
 * An RDD of doubles, none of them null. Each figure takes a job, so ask {@link #stats} for several.
 *
 * <pre>{@code
 * session.parallelize(List.of("fig", "lemon")).mapToDouble(String::length).mean();   // 4.0
 * }</pre>
 */
public final class DoubleRdd extends Rdd<Double> {
    DoubleRdd(Rdd<Double> numbers) {
        super(numbers.session, numbers.plan);
    }

    /** The count, sum, mean, spread and range, from one job. */
    public StatCounter stats() {
        return Reductions.aggregate(this, "stats", new StatCounter(), StatCounter::merge, StatCounter::merge);
    }

    /** The sum, or 0 of an empty RDD. */
    public Double sum() {
        return stats().sum();
    }

    /** The mean, or 0 of an empty RDD. */
    public Double mean() {
        return stats().mean();
    }

    /** The least number, where NaN is greater than any other. An empty RDD is an error. */
    public Double min() {
        return min(naturalOrder());
    }

    /** The greatest number, where NaN is greater than any other. An empty RDD is an error. */
    public Double max() {
        return max(naturalOrder());
    }

    /** See {@link StatCounter#variance}. */
    public Double variance() {
        return stats().variance();
    }

    /** See {@link StatCounter#popVariance}. */
    public Double popVariance() {
        return stats().popVariance();
    }

    /** See {@link StatCounter#sampleVariance}. */
    public Double sampleVariance() {
        return stats().sampleVariance();
    }

    /** See {@link StatCounter#stdev}. */
    public Double stdev() {
        return stats().stdev();
    }

    /** See {@link StatCounter#popStdev}. */
    public Double popStdev() {
        return stats().popStdev();
    }

    /** See {@link StatCounter#sampleStdev}. */
    public Double sampleStdev() {
        return stats().sampleStdev();
    }

    // The operations of any RDD that keep it one of doubles

    @Override
    public DoubleRdd filter(Function<Double, Boolean> keep) {
        return new DoubleRdd(super.filter(keep));
    }

    @Override
    public DoubleRdd distinct() {
        return new DoubleRdd(super.distinct());
    }

    @Override
    public DoubleRdd distinct(int partitions) {
        return new DoubleRdd(super.distinct(partitions));
    }

    @Override
    public DoubleRdd union(Rdd<Double> other) {
        return new DoubleRdd(super.union(other));
    }

    @Override
    public DoubleRdd intersection(Rdd<Double> other) {
        return new DoubleRdd(super.intersection(other));
    }

    @Override
    public DoubleRdd subtract(Rdd<Double> other) {
        return new DoubleRdd(super.subtract(other));
    }

    @Override
    public DoubleRdd subtract(Rdd<Double> other, int partitions) {
        return new DoubleRdd(super.subtract(other, partitions));
    }

    @Override
    public DoubleRdd subtract(Rdd<Double> other, Partitioner partitioner) {
        return new DoubleRdd(super.subtract(other, partitioner));
    }

    @Override
    public DoubleRdd sample(boolean withReplacement, double fraction) {
        return new DoubleRdd(super.sample(withReplacement, fraction));
    }

    @Override
    public DoubleRdd sample(boolean withReplacement, double fraction, long seed) {
        return new DoubleRdd(super.sample(withReplacement, fraction, seed));
    }

    @Override
    public DoubleRdd repartition(int partitions) {
        return new DoubleRdd(super.repartition(partitions));
    }

    @Override
    public DoubleRdd coalesce(int partitions) {
        return new DoubleRdd(super.coalesce(partitions));
    }

    @Override
    public DoubleRdd coalesce(int partitions, boolean shuffle) {
        return new DoubleRdd(super.coalesce(partitions, shuffle));
    }

    @Override
    @CanIgnoreReturnValue
    public DoubleRdd cache() {
        return new DoubleRdd(super.cache());
    }

    @Override
    @CanIgnoreReturnValue
    public DoubleRdd persist(StorageLevel level) {
        return new DoubleRdd(super.persist(level));
    }

    @Override
    @CanIgnoreReturnValue
    public DoubleRdd unpersist() {
        return new DoubleRdd(super.unpersist());
    }

    @Override
    @CanIgnoreReturnValue
    public DoubleRdd unpersist(boolean blocking) {
        return new DoubleRdd(super.unpersist(blocking));
    }

    @Override
    @CanIgnoreReturnValue
    public DoubleRdd setName(@Nullable String name) {
        return new DoubleRdd(super.setName(name));
    }
}
