package dev.kindling.vector;

import dev.kindling.value.Words;

/**
 * Spark's order of values, for flat vectors of one storage: NaN is the largest double, the two zeros are equal, strings
 * go by their bytes, nested values go part by part, and null comes first.
 */
public final class VectorOrder {
    private VectorOrder() {}

    /**
     * Negative, zero or positive as row {@code i} of {@code a} comes before, with or after row {@code j} of {@code b}.
     */
    public static int compare(Vector a, int i, Vector b, int j) {
        if (a.isNull(i) || b.isNull(j)) {
            return Boolean.compare(b.isNull(j), a.isNull(i));
        }
        return switch (a.storage()) {
            case BOOLEAN -> Boolean.compare(((BooleanVector) a).get(i), ((BooleanVector) b).get(j));
            case INT -> Integer.compare(((IntVector) a).get(i), ((IntVector) b).get(j));
            case LONG -> Long.compare(((LongVector) a).get(i), ((LongVector) b).get(j));
            case DOUBLE -> compare(((DoubleVector) a).get(i), ((DoubleVector) b).get(j));
            case DECIMAL -> compareDecimals((DecimalVector) a, i, (DecimalVector) b, j);
            case BYTES -> compareBytes((BytesVector) a, i, (BytesVector) b, j);
            case LIST -> compareLists((ListVector) a, i, (ListVector) b, j);
            case STRUCT -> compareStructs((StructVector) a, i, (StructVector) b, j);
        };
    }

    /** Like {@link Double#compare}, but the two zeros are equal. */
    public static int compare(double a, double b) {
        return a == b ? 0 : Double.compare(a, b);
    }

    /** Bits that are the same for all doubles that compare as equal. */
    public static long canonicalBits(double value) {
        return Double.doubleToLongBits(value + 0.0);
    }

    private static int compareDecimals(DecimalVector a, int i, DecimalVector b, int j) {
        int order = Long.compare(a.high(i), b.high(j));
        return order != 0 ? order : Long.compareUnsigned(a.lows()[i], b.lows()[j]);
    }

    private static int compareBytes(BytesVector a, int i, BytesVector b, int j) {
        return Words.compare(a.data(), a.start(i), a.end(i), b.data(), b.start(j), b.end(j));
    }

    private static int compareLists(ListVector a, int i, ListVector b, int j) {
        for (int offset = 0; offset < Math.min(a.length(i), b.length(j)); offset++) {
            int order = compare(a.elements(), a.start(i) + offset, b.elements(), b.start(j) + offset);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.length(i), b.length(j));
    }

    private static int compareStructs(StructVector a, int i, StructVector b, int j) {
        for (int field = 0; field < a.fields().size(); field++) {
            int order = compare(a.field(field), i, b.field(field), j);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
