package dev.kindling.builtin.math;

import dev.kindling.function.Argument;
import dev.kindling.function.Coercion;
import dev.kindling.function.NullResult;
import dev.kindling.function.Scalar;
import dev.kindling.types.DataType;
import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import dev.kindling.vector.VectorOrder;
import java.util.List;

/** The greatest and the least of a row's values. */
public final class Extremes {
    private static final String ALIKE = "T, T, T... -> orderedType()";

    private Extremes() {}

    public static DataType orderedType(List<Argument> arguments) {
        return Coercion.requireOrderable(arguments.get(0).type());
    }

    @Scalar(
            name = "greatest",
            signature = ALIKE,
            safe = true,
            takesNulls = true,
            doc = "The greatest argument that is not null.",
            example = "greatest(4, NULL, 5)",
            result = "5")
    public static Vector greatest(Vector[] columns, NullResult nullIfAllAre) {
        return extreme(columns, 1);
    }

    @Scalar(
            name = "least",
            signature = ALIKE,
            safe = true,
            takesNulls = true,
            doc = "The least argument that is not null.",
            example = "least(4, NULL, 5)",
            result = "4")
    public static Vector least(Vector[] columns, NullResult nullIfAllAre) {
        return extreme(columns, -1);
    }

    private static Vector extreme(Vector[] columns, int direction) {
        Vector best = columns[0].flatten();
        for (int i = 1; i < columns.length; i++) {
            Vector next = columns[i].flatten();
            best = best.nulls() == null && next.nulls() == null
                    ? withoutNulls(best, next, direction)
                    : choose(best, next, direction);
        }
        return best;
    }

    private static Vector withoutNulls(Vector a, Vector b, int direction) {
        int size = a.size();
        if (a instanceof IntVector x && b instanceof IntVector y) {
            int[] best = new int[size];
            for (int row = 0; row < size; row++) {
                best[row] = direction > 0 ? Math.max(x.get(row), y.get(row)) : Math.min(x.get(row), y.get(row));
            }
            return new IntVector(best, size, null);
        } else if (a instanceof LongVector x && b instanceof LongVector y) {
            long[] best = new long[size];
            for (int row = 0; row < size; row++) {
                best[row] = direction > 0 ? Math.max(x.get(row), y.get(row)) : Math.min(x.get(row), y.get(row));
            }
            return new LongVector(best, size, null);
        } else if (a instanceof DoubleVector x && b instanceof DoubleVector y) {
            double[] best = new double[size];
            for (int row = 0; row < size; row++) {
                best[row] = direction * VectorOrder.compare(y.get(row), x.get(row)) > 0 ? y.get(row) : x.get(row);
            }
            return new DoubleVector(best, size, null);
        }
        return choose(a, b, direction);
    }

    private static Vector choose(Vector a, Vector b, int direction) {
        VectorBuilder best = a.newBuilder(a.size());
        for (int row = 0; row < a.size(); row++) {
            boolean second = a.isNull(row) || (!b.isNull(row) && direction * VectorOrder.compare(b, row, a, row) > 0);
            best.append(second ? b : a, row);
        }
        return best.build();
    }
}
