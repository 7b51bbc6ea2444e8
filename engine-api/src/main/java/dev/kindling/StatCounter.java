package dev.kindling;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Serializable;
import java.util.Locale;

/** The count, mean, spread and range of some numbers, gathered in one pass. It is not thread-safe. */
public final class StatCounter implements Serializable {
    private long count;
    private double sum;
    private double mean;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    /** The summed squares of the distances from the mean. Those of the numbers themselves would lose a small spread. */
    private double squares;

    /** The figures of no numbers. */
    public StatCounter() {}

    /** Adds a number, and returns this. */
    @CanIgnoreReturnValue
    public StatCounter merge(double value) {
        add(1, value, value, 0, value, value);
        return this;
    }

    /** Adds the numbers of another, and returns this. */
    @CanIgnoreReturnValue
    public StatCounter merge(StatCounter other) {
        if (other.count > 0) {
            add(other.count, other.sum, other.mean, other.squares, other.min, other.max);
        }
        return this;
    }

    private void add(long more, double theirSum, double theirMean, double theirSquares, double least, double greatest) {
        double gap = theirMean - mean;
        double share = (double) more / (count + more);
        squares += theirSquares + share * (double) count * gap * gap;
        mean += share * gap;
        count += more;
        sum += theirSum;
        min = Math.min(min, least);
        max = Math.max(max, greatest);
    }

    /** The same figures, which then change apart from these. */
    public StatCounter copy() {
        return new StatCounter().merge(this);
    }

    /** How many numbers there are. */
    public long count() {
        return count;
    }

    /** Their sum. */
    public double sum() {
        return sum;
    }

    /** Their mean, or 0 of none. */
    public double mean() {
        return Double.isInfinite(min) != Double.isInfinite(max) ? sum : mean;
    }

    /** The least, or positive infinity of none. */
    public double min() {
        return min;
    }

    /** The greatest, or negative infinity of none. */
    public double max() {
        return max;
    }

    /** The same as {@link #popVariance}. */
    public double variance() {
        return popVariance();
    }

    /** The variance of a whole population, which divides by the count. It is NaN of none. */
    public double popVariance() {
        return squares / (double) count;
    }

    /** The variance as estimated from a sample, which divides by one less. It is NaN of fewer than two. */
    public double sampleVariance() {
        return count < 2 ? Double.NaN : squares / (double) (count - 1);
    }

    /** The same as {@link #popStdev}. */
    public double stdev() {
        return popStdev();
    }

    /** The square root of {@link #popVariance}. */
    public double popStdev() {
        return Math.sqrt(popVariance());
    }

    /** The square root of {@link #sampleVariance}. */
    public double sampleStdev() {
        return Math.sqrt(sampleVariance());
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)", count, mean, stdev(), max, min);
    }
}
