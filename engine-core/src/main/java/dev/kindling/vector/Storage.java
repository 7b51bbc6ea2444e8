package dev.kindling.vector;

import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.types.IntervalType;
import dev.kindling.types.MapType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructType;

/** How the values of a type lie in memory. */
public enum Storage {
    /** Booleans, a byte each. */
    BOOLEAN,
    /** Integers up to 32 bits, days since 1970, months of an interval, and the null type. */
    INT,
    /** 64-bit integers, and microseconds since 1970 or of an interval. */
    LONG,
    /** Doubles, and floats, which widen to doubles exactly. */
    DOUBLE,
    /** Decimals, unscaled. */
    DECIMAL,
    /** Strings and binary values. */
    BYTES,
    /** Arrays, and maps as lists of key and value structs. */
    LIST,
    /** Structs, as a vector for each field. */
    STRUCT;

    /** The storage of a type's vectors. */
    public static Storage of(DataType type) {
        if (type instanceof SimpleType simple) {
            return switch (simple) {
                case BOOLEAN -> BOOLEAN;
                case NULL, BYTE, SHORT, INT, DATE -> INT;
                case LONG, TIMESTAMP, TIMESTAMP_NTZ -> LONG;
                case FLOAT, DOUBLE -> DOUBLE;
                case STRING, BINARY -> BYTES;
            };
        }
        if (type instanceof IntervalType interval) {
            return interval.isYearMonth() ? INT : LONG;
        }
        if (type instanceof DecimalType) {
            return DECIMAL;
        }
        return type instanceof StructType ? STRUCT : LIST;
    }

    /** The type of a {@link ListVector}'s elements, for an array or a map. */
    public static DataType elementType(DataType list) {
        return list instanceof MapType map ? map.entryType() : ((ArrayType) list).elementType();
    }
}
