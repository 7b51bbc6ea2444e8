package dev.kindling.builtin.aggregate;

import dev.kindling.function.Accumulator;
import dev.kindling.function.Aggregate;
import dev.kindling.function.AggregateState;
import dev.kindling.function.Argument;
import dev.kindling.function.CallSite;
import dev.kindling.function.Coercion;
import dev.kindling.function.Presence;
import dev.kindling.function.ValueColumn;
import dev.kindling.memory.PagedLongs;
import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.vector.DecimalVector;
import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Storage;
import dev.kindling.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The least or the greatest value. */
public final class Extreme {
    private Extreme() {}

    @Aggregate(
            name = {"min", "max"},
            signature = "T -> orderedType()",
            doc = "The least or the greatest of the values.",
            example = "SELECT max(x) FROM VALUES (4), (5) AS t(x)",
            result = "5")
    public static Accumulator extreme(AggregateState state, CallSite site) {
        boolean greatest = site.name().equals("max");
        DataType type = site.resultType();
        boolean fitsWord = switch (Storage.of(type)) {
            case INT, LONG, DOUBLE -> true;
            case DECIMAL -> ((DecimalType) type).precision() <= DecimalType.MAX_LONG_DIGITS;
            default -> false;
        };
        return fitsWord
                ? new OfWords(state, Storage.of(type), greatest)
                : new OfValues(state.add(new ValueColumn(type)), greatest);
    }

    public static DataType orderedType(List<Argument> arguments) {
        return Coercion.requireOrderable(arguments.get(0).type());
    }

    /** Keeps the greatest of words that are ordered as the values are, or the other way round for the least. */
    private static final class OfWords implements Accumulator {
        private final Presence presence;
        private final PagedLongs best;
        private final Storage storage;
        private final long flip;

        OfWords(AggregateState state, Storage storage, boolean greatest) {
            presence = state.presence();
            best = state.longs();
            this.storage = storage;
            flip = greatest ? 0 : -1;
        }

        @Override
        public void add(int[] groups, List<Vector> arguments, int count) {

            Vector values = arguments.get(0);
            for (int row = 0; row < count; row++) {
                keep(groups[row], word(values, row) ^ flip);
            }
        }

        private static long word(Vector values, int row) {
            if (values instanceof IntVector ints) {
                return ints.get(row);
            } else if (values instanceof DoubleVector doubles) {
                return ordered(Double.doubleToLongBits(doubles.get(row)));
            }
            return values instanceof LongVector longs ? longs.get(row) : ((DecimalVector) values).lows()[row];
        }

        /** Turns a double's bits into a long of the same order, and back. */
        private static long ordered(long bits) {
            return bits ^ ((bits >> 63) >>> 1);
        }

        /** Words are stored with the sign flipped, so that a new group's zero is the least of all. */
        private void keep(int group, long word) {
            best.set(group, Math.max(get(group), word) ^ Long.MIN_VALUE);
        }

        private long get(int group) {
            return best.get(group) ^ Long.MIN_VALUE;
        }

        @Override
        public void merge(int[] groups, List<Vector> states, int count) {

            long[] partial = ((LongVector) states.get(0)).values();
            for (int row = 0; row < count; row++) {
                keep(groups[row], partial[row] ^ Long.MIN_VALUE);
            }
        }

        @Override
        public Vector finish(int from, int to) {
            long[] words = IntStream.range(from, to)
                    .mapToLong(group -> get(group) ^ flip)
                    .toArray();
            long[] nulls = presence.emptyGroups(from, to);
            return switch (storage) {
                case INT ->
                    new IntVector(
                            Arrays.stream(words).mapToInt(word -> (int) word).toArray(), words.length, nulls);
                case DOUBLE ->
                    new DoubleVector(
                            Arrays.stream(words)
                                    .mapToDouble(word -> Double.longBitsToDouble(ordered(word)))
                                    .toArray(),
                            words.length,
                            nulls);
                case DECIMAL -> new DecimalVector(words, null, words.length, nulls);
                default -> new LongVector(words, words.length, nulls);
            };
        }
    }

    private record OfValues(ValueColumn best, boolean greatest) implements Accumulator {
        @Override
        public void add(int[] groups, List<Vector> arguments, int count) {
            Vector values = arguments.get(0);
            int sign = greatest ? 1 : -1;
            for (int row = 0; row < count; row++) {
                if (!values.isNull(row)
                        && (!best.has(groups[row]) || sign * best.compare(groups[row], values, row) < 0)) {
                    best.set(groups[row], values, row);
                }
            }
        }

        @Override
        public void merge(int[] groups, List<Vector> states, int count) {
            add(groups, states, count);
        }

        @Override
        public Vector finish(int from, int to) {
            return best.export(from, to);
        }
    }
}
