package dev.kindling.text;

import dev.kindling.types.DecimalType;
import dev.kindling.value.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** A register for a number such as {@code -12.75}, which is how nearly all numbers in files are written. */
final class PlainNumber {
    /** Whole numbers up to this one are all doubles. */
    static final long EXACT_IN_DOUBLE = 1L << 53;

    /** The powers of ten that are doubles. */
    private static final double[] POWERS = IntStream.rangeClosed(0, 22)
            .mapToDouble(exponent -> BigInteger.TEN.pow(exponent).doubleValue())
            .toArray();

    private final byte point;
    boolean negative;
    long magnitude;
    int integerDigits;
    int scale;

    PlainNumber(char point) {
        this.point = (byte) point;
    }

    /** Returns false for any other form, and for more than 18 digits that count. */
    boolean read(byte[] bytes, int start, int end) {
        negative = bytes[start] == '-';
        int first = negative ? start + 1 : start;
        int wholeEnd = Math.min(end, Digits.skip(bytes, first));
        integerDigits = wholeEnd - first;
        if (integerDigits <= 0 || integerDigits > DecimalType.MAX_LONG_DIGITS) {
            return false;
        }
        magnitude = Digits.parse(bytes, first, integerDigits);
        scale = 0;
        return wholeEnd == end || (bytes[wholeEnd] == point && readFraction(bytes, wholeEnd + 1, end));
    }

    private boolean readFraction(byte[] bytes, int start, int end) {
        scale = end - start;
        if (integerDigits + scale > DecimalType.MAX_LONG_DIGITS) {
            return magnitude == 0 && scale < POWERS.length && readAfterZeros(bytes, start, end);
        }
        long fraction = Digits.parse(bytes, start, scale);
        magnitude = magnitude * Int128.powerOfTen(scale) + fraction;
        return fraction >= 0 && scale > 0;
    }

    private boolean readAfterZeros(byte[] bytes, int start, int end) {
        int zeros = Math.max(0, scale - DecimalType.MAX_LONG_DIGITS);
        magnitude = Digits.parse(bytes, start + zeros, end - start - zeros);
        return magnitude >= 0 && Digits.parse(bytes, start, zeros) == 0;
    }

    /** The nearest double. One division of two exact doubles rounds rightly, and a longer number needs the parser. */
    double toDouble(byte[] bytes, int start, int end) {
        if (magnitude <= EXACT_IN_DOUBLE) {
            double value = (double) magnitude / POWERS[scale];
            return negative ? -value : value;
        }
        return point == '.'
                ? ch.randelshofer.fastdoubleparser.JavaDoubleParser.parseDouble(bytes, start, end - start)
                : BigDecimal.valueOf(negative ? -magnitude : magnitude, scale).doubleValue();
    }

    /** Whether {@code value}, rounded to as many digits as this number has, is this number. */
    boolean isRoundingOf(double value) {
        double near = (double) magnitude;
        double error = Math.fma(Math.abs(value), POWERS[scale], -near) - (double) (magnitude - (long) near);
        return Math.abs(error) <= 0.5;
    }
}
