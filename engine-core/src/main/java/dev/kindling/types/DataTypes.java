package dev.kindling.types;

import java.util.List;

/** The types and type factories, under the names that Spark's Java API gives them. */
public final class DataTypes {
    public static final DataType NullType = SimpleType.NULL;
    public static final DataType BooleanType = SimpleType.BOOLEAN;
    public static final DataType ByteType = SimpleType.BYTE;
    public static final DataType ShortType = SimpleType.SHORT;
    public static final DataType IntegerType = SimpleType.INT;
    public static final DataType LongType = SimpleType.LONG;
    public static final DataType FloatType = SimpleType.FLOAT;
    public static final DataType DoubleType = SimpleType.DOUBLE;
    public static final DataType StringType = SimpleType.STRING;
    public static final DataType BinaryType = SimpleType.BINARY;
    public static final DataType DateType = SimpleType.DATE;
    public static final DataType TimestampType = SimpleType.TIMESTAMP;
    public static final DataType TimestampNTZType = SimpleType.TIMESTAMP_NTZ;

    private DataTypes() {}

    public static DecimalType createDecimalType() {
        return new DecimalType(10, 0);
    }

    public static DecimalType createDecimalType(int precision, int scale) {
        return new DecimalType(precision, scale);
    }

    public static IntervalType createYearMonthIntervalType() {
        return IntervalType.YEAR_MONTH;
    }

    public static IntervalType createDayTimeIntervalType() {
        return IntervalType.DAY_TIME;
    }

    public static ArrayType createArrayType(DataType elementType) {
        return new ArrayType(elementType, true);
    }

    public static ArrayType createArrayType(DataType elementType, boolean containsNull) {
        return new ArrayType(elementType, containsNull);
    }

    public static MapType createMapType(DataType keyType, DataType valueType) {
        return new MapType(keyType, valueType, true);
    }

    public static MapType createMapType(DataType keyType, DataType valueType, boolean valueContainsNull) {
        return new MapType(keyType, valueType, valueContainsNull);
    }

    public static StructField createStructField(String name, DataType dataType, boolean nullable) {
        return new StructField(name, dataType, nullable);
    }

    public static StructType createStructType(List<StructField> fields) {
        return new StructType(fields);
    }

    public static StructType createStructType(StructField[] fields) {
        return new StructType(fields);
    }
}
