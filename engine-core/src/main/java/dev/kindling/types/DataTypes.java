package dev.kindling.types;

import java.util.List;

/** The types and type factories, under the names that Spark's Java API gives them. */
public final class DataTypes {
    /** SQL's {@code void}. */
    public static final DataType NullType = SimpleType.NULL;
    /** SQL's {@code boolean}. */
    public static final DataType BooleanType = SimpleType.BOOLEAN;
    /** SQL's {@code tinyint}. */
    public static final DataType ByteType = SimpleType.BYTE;
    /** SQL's {@code smallint}. */
    public static final DataType ShortType = SimpleType.SHORT;
    /** SQL's {@code int}. */
    public static final DataType IntegerType = SimpleType.INT;
    /** SQL's {@code bigint}. */
    public static final DataType LongType = SimpleType.LONG;
    /** SQL's {@code float}. */
    public static final DataType FloatType = SimpleType.FLOAT;
    /** SQL's {@code double}. */
    public static final DataType DoubleType = SimpleType.DOUBLE;
    /** SQL's {@code string}. */
    public static final DataType StringType = SimpleType.STRING;
    /** SQL's {@code binary}. */
    public static final DataType BinaryType = SimpleType.BINARY;
    /** SQL's {@code date}. */
    public static final DataType DateType = SimpleType.DATE;
    /** SQL's {@code timestamp}. */
    public static final DataType TimestampType = SimpleType.TIMESTAMP;
    /** SQL's {@code timestamp_ntz}. */
    public static final DataType TimestampNTZType = SimpleType.TIMESTAMP_NTZ;

    private DataTypes() {}

    /** {@code decimal(10,0)}. */
    public static DecimalType createDecimalType() {
        return new DecimalType(10, 0);
    }

    /** A decimal of {@code precision} digits, of which {@code scale} follow the point. */
    public static DecimalType createDecimalType(int precision, int scale) {
        return new DecimalType(precision, scale);
    }

    /** {@code interval year to month}. */
    public static IntervalType createYearMonthIntervalType() {
        return IntervalType.YEAR_MONTH;
    }

    /** {@code interval day to second}. */
    public static IntervalType createDayTimeIntervalType() {
        return IntervalType.DAY_TIME;
    }

    /** An array whose elements may be null. */
    public static ArrayType createArrayType(DataType elementType) {
        return new ArrayType(elementType, true);
    }

    /** An array of this element type. */
    public static ArrayType createArrayType(DataType elementType, boolean containsNull) {
        return new ArrayType(elementType, containsNull);
    }

    /** A map whose values may be null. */
    public static MapType createMapType(DataType keyType, DataType valueType) {
        return new MapType(keyType, valueType, true);
    }

    /** A map of these types. Its keys are never null. */
    public static MapType createMapType(DataType keyType, DataType valueType, boolean valueContainsNull) {
        return new MapType(keyType, valueType, valueContainsNull);
    }

    /** One field of a struct, or one column of a schema. */
    public static StructField createStructField(String name, DataType dataType, boolean nullable) {
        return new StructField(name, dataType, nullable);
    }

    /** A struct or schema of these fields, in order. */
    public static StructType createStructType(List<StructField> fields) {
        return new StructType(fields);
    }

    /** A struct or schema of these fields, in order. */
    public static StructType createStructType(StructField[] fields) {
        return new StructType(fields);
    }
}
