package dev.kindling.builtin.math;

import dev.kindling.function.CallSite;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;

/** The size of the integer type of a call's first argument, since the three narrow types are stored alike. */
public final class Width {
    private final int bits;

    public Width(CallSite site) {
        DataType type = site.argumentType(0);
        bits = type == SimpleType.BYTE ? Byte.SIZE : type == SimpleType.SHORT ? Short.SIZE : Integer.SIZE;
    }

    int bits() {
        return bits;
    }

    int greatest() {
        return -1 >>> (Integer.SIZE + 1 - bits);
    }
}
