package dev.kindling.builtin.math;

import java.util.List;

/** Lists the classes that define this family's functions. */
public final class MathFamily {
    private MathFamily() {}

    public static List<Class<?>> holders() {
        return List.of(
                Signs.class,
                Rounding.class,
                Extremes.class,
                Powers.class,
                Trigonometry.class,
                Bits.class,
                Bases.class,
                Buckets.class);
    }
}
