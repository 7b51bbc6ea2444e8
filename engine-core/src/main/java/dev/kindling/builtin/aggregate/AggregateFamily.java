package dev.kindling.builtin.aggregate;

import java.util.List;

/** Lists the classes that define this family's functions. */
public final class AggregateFamily {
    private AggregateFamily() {}

    public static List<Class<?>> holders() {
        return List.of(
                Count.class,
                Sum.class,
                WideSum.class,
                Extreme.class,
                FirstOrLast.class,
                Logic.class,
                Moments.class,
                Regression.class,
                Collect.class,
                MostFrequent.class,
                JoinedValues.class,
                Percentiles.class,
                HyperLogLog.class);
    }
}
