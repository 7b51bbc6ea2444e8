package dev.kindling.builtin.math;

/**
 * The natural logarithm, equal in every bit to {@link StrictMath#log}, which before Java 21 is a native call that costs
 * more than the arithmetic. The method and its coefficients are those of fdlibm, by which that result is specified.
 */
final class Logarithm {
    private static final int FRACTION_BITS = 52;
    private static final long FRACTION = (1L << FRACTION_BITS) - 1;

    /** The logarithm of 2 in two parts, of which the first has an exact product with any exponent. */
    private static final double LN_2_HEAD = 0x1.62e42feep-1;

    private static final double LN_2_TAIL = 0x1.a39ef35793c76p-33;

    /** The coefficients of s^2 to s^14 in a polynomial for ln((1 + s) / (1 - s)) / s - 2. */
    private static final double C2 = 0x1.5555555555593p-1;

    private static final double C4 = 0x1.999999997fa04p-2;
    private static final double C6 = 0x1.2492494229359p-2;
    private static final double C8 = 0x1.c71c51d8e78afp-3;
    private static final double C10 = 0x1.7466496cb03dep-3;
    private static final double C12 = 0x1.39a09d078c69fp-3;
    private static final double C14 = 0x1.2f112df3e5244p-3;

    /** Bounds on the first 20 bits of the fraction: about the root of 2, and the range around it. */
    private static final int ROOT_OF_TWO = 0x6A09C;

    private static final int FIRST_NEAR_ROOT = 0x6147A;
    private static final int LAST_NEAR_ROOT = 0x6B851;
    private static final int LAST_BELOW_TWO = 0xFFFFD;

    private Logarithm() {}

    static double of(double value) {
        long bits = Double.doubleToRawLongBits(value);
        int leading = (int) ((bits & FRACTION) >>> Integer.SIZE);
        boolean isNormal = value >= Double.MIN_NORMAL && value <= Double.MAX_VALUE;
        if (!isNormal || leading == 0 || leading > LAST_BELOW_TWO) {
            return StrictMath.log(value);
        }
        // The value is 2^exponent * (1 + f), with 1 + f between the roots of 1/2 and 2.
        int halved = (ROOT_OF_TWO - 1 - leading) >>> 31;
        double exponent = (double) ((int) (bits >>> FRACTION_BITS) - Double.MAX_EXPONENT + halved);
        double f = Double.longBitsToDouble((bits & FRACTION) | ((long) (Double.MAX_EXPONENT - halved) << FRACTION_BITS))
                - 1;
        double s = f / (2 + f);
        double s2 = s * s;
        double s4 = s2 * s2;
        double series = s2 * (C2 + s4 * (C6 + s4 * (C10 + s4 * C14))) + s4 * (C4 + s4 * (C8 + s4 * C12));
        double halfSquare = 0.5 * f * f;
        double shortfall = leading >= FIRST_NEAR_ROOT && leading <= LAST_NEAR_ROOT
                ? halfSquare - (s * (halfSquare + series) + exponent * LN_2_TAIL)
                : s * (f - series) - exponent * LN_2_TAIL;
        return exponent * LN_2_HEAD - (shortfall - f);
    }
}
