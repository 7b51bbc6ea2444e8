package dev.kindling.types;

import java.io.Serializable;
import java.util.Locale;

/** The type of a column. {@link DataTypes} has the constants and factories. */
public sealed interface DataType extends Serializable
        permits SimpleType, DecimalType, IntervalType, ArrayType, MapType, StructType {
    /** Parses a type such as {@code array<decimal(10,2)>}, or a list of fields such as {@code a INT, b STRING}. */
    static DataType fromDDL(String ddl) {
        return DdlParser.parseTypeOrFields(ddl);
    }

    /** The type as DDL, such as {@code bigint} or {@code array<string>}. */
    String catalogString();

    /** Text that {@link #fromDDL} reads as this type, whatever the names of its fields. */
    default String toDDL() {
        return catalogString();
    }

    /** The name that {@code printSchema} shows, such as {@code long} or {@code array}. */
    default String typeName() {
        return catalogString();
    }

    /** The same as {@link #catalogString}. */
    default String simpleString() {
        return catalogString();
    }

    /** The type as error messages name it, such as {@code BIGINT}. */
    default String sql() {
        return catalogString().toUpperCase(Locale.ROOT);
    }

    /** This type with nulls allowed at every level inside it. */
    default DataType asNullable() {
        return this;
    }

    /** Whether this is one of the four integer types. */
    default boolean isIntegral() {
        return this == SimpleType.BYTE || this == SimpleType.SHORT || this == SimpleType.INT || this == SimpleType.LONG;
    }

    /** Whether this is float or double. */
    default boolean isFloating() {
        return this == SimpleType.FLOAT || this == SimpleType.DOUBLE;
    }

    /** Whether this is an integer, floating-point or decimal type. */
    default boolean isNumeric() {
        return isIntegral() || isFloating() || this instanceof DecimalType;
    }

    /** Whether values of this type can be compared and sorted. Only maps, and what holds them, cannot. */
    default boolean isOrderable() {
        return true;
    }
}
