package dev.kindling.builtin.aggregate;

import dev.kindling.builtin.operator.DecimalArithmetic;
import dev.kindling.function.Accumulator;
import dev.kindling.function.Aggregate;
import dev.kindling.function.AggregateState;
import dev.kindling.function.Argument;
import dev.kindling.function.CallSite;
import dev.kindling.function.Presence;
import dev.kindling.memory.PagedLongs;
import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.value.Int128;
import dev.kindling.vector.DecimalBuilder;
import dev.kindling.vector.DecimalVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sum or the average of decimals. A sum is a long, and a 128-bit remainder that the long is emptied into whenever
 * it would overflow, so ordinary values never touch the wide part.
 */
public final class DecimalSum implements Accumulator {
    private final Presence presence;

    /** Only for an average. */
    private final @Nullable Count counts;

    private final PagedLongs narrow;
    private final PagedLongs highs;
    private final PagedLongs lows;
    private final int scale;
    private final DecimalType result;

    private final Int128 wide = new Int128();

    private DecimalSum(AggregateState state, CallSite site, boolean average) {
        presence = state.presence();
        narrow = state.longs();
        highs = state.longs();
        lows = state.longs();
        scale = ((DecimalType) site.argumentType(0)).scale();
        result = (DecimalType) site.resultType();
        counts = average ? new Count(state) : null;
    }

    @Aggregate(name = "sum", signature = "decimal -> sumType()")
    public static Accumulator sum(AggregateState state, CallSite site) {
        return new DecimalSum(state, site, false);
    }

    @Aggregate(
            name = {"avg", "mean"},
            signature = "decimal -> averageType()")
    public static Accumulator average(AggregateState state, CallSite site) {
        return new DecimalSum(state, site, true);
    }

    public static DataType sumType(List<Argument> arguments) {
        DecimalType type = (DecimalType) arguments.get(0).type();
        return DecimalType.bounded(type.precision() + 10, type.scale());
    }

    public static DataType averageType(List<Argument> arguments) {
        DecimalType type = (DecimalType) arguments.get(0).type();
        return DecimalType.bounded(type.precision() + 4, type.scale() + 4);
    }

    @Override
    public void add(int[] groups, List<Vector> arguments, int count) {
        if (counts != null) {
            counts.add(groups, arguments, count);
        }
        DecimalVector values = (DecimalVector) arguments.get(0);
        long[] valueHighs = values.highs();
        if (valueHighs == null) {
            addNarrow(groups, values.lows(), count);
        } else {
            addWide(groups, valueHighs, values.lows(), count);
        }
    }

    @Override
    public void merge(int[] groups, List<Vector> states, int count) {
        if (counts != null) {
            counts.merge(groups, states.subList(3, states.size()), count);
        }
        addNarrow(groups, ((LongVector) states.get(0)).values(), count);
        addWide(groups, ((LongVector) states.get(1)).values(), ((LongVector) states.get(2)).values(), count);
    }

    private void addNarrow(int[] groups, long[] values, int count) {
        for (int row = 0; row < count; row++) {
            long before = narrow.get(groups[row]);
            long sum = before + values[row];
            if (((before ^ sum) & (values[row] ^ sum)) < 0) {
                addWide(groups[row], before >> 63, before);
                sum = values[row];
            }
            narrow.set(groups[row], sum);
        }
    }

    private void addWide(int[] groups, long[] valueHighs, long[] valueLows, int count) {
        for (int row = 0; row < count; row++) {
            addWide(groups[row], valueHighs[row], valueLows[row]);
        }
    }

    private void addWide(int group, long high, long low) {
        wide.set(highs.get(group), lows.get(group));
        wide.add(high, low);
        highs.set(group, wide.high());
        lows.set(group, wide.low());
    }

    @Override
    public Vector finish(int from, int to) {
        DecimalBuilder results = new DecimalBuilder(to - from);
        for (int group = from; group < to; group++) {
            wide.set(highs.get(group), lows.get(group));
            wide.add(narrow.get(group) >> 63, narrow.get(group));
            if (counts != null && counts.get(group) > 0) {
                BigDecimal mean = wide.toBigDecimal(scale)
                        .divide(BigDecimal.valueOf(counts.get(group)), result.scale(), RoundingMode.HALF_UP);
                DecimalArithmetic.store(mean, result, wide);
            } else if (!wide.fitsDigits(result.precision())) {
                throw new ArithmeticException();
            }
            results.append(wide);
        }
        return results.build().withNulls(presence.emptyGroups(from, to));
    }
}
