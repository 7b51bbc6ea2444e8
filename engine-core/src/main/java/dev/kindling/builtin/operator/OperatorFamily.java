package dev.kindling.builtin.operator;

import java.util.List;

/** Lists the classes that define this family's functions. */
public final class OperatorFamily {
    private OperatorFamily() {}

    public static List<Class<?>> holders() {
        return List.of(
                Comparisons.class,
                NullTests.class,
                Arithmetic.class,
                DecimalArithmetic.class,
                WholeDivision.class,
                DateArithmetic.class,
                IntervalArithmetic.class);
    }
}
