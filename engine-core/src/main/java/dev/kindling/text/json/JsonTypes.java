package dev.kindling.text.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kindling.tree.Trees;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Works out the type that holds some JSON values. Fields are sorted by name, and values that disagree are strings. */
public final class JsonTypes {
    private static final DecimalType LONG_AS_DECIMAL = new DecimalType(20, 0);

    private final boolean primitivesAsString;
    private final boolean prefersDecimal;

    public JsonTypes(JsonOptions options) {
        primitivesAsString = options.flag("primitivesAsString", false);
        prefersDecimal = options.flag("prefersDecimal", false);
    }

    /** The type of the parser's current value, with void wherever it tells nothing yet. */
    public DataType infer(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, DataType> fields = new TreeMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                fields.merge(name, infer(parser), JsonTypes::merge);
            }
            return structOf(fields);
        } else if (token == JsonToken.START_ARRAY) {
            DataType element = SimpleType.NULL;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element = merge(element, infer(parser));
            }
            return new ArrayType(element, true);
        } else if (token == null
                || token == JsonToken.VALUE_NULL
                || (token == JsonToken.VALUE_STRING && parser.getTextLength() == 0)) {
            return SimpleType.NULL;
        } else if (primitivesAsString || token == JsonToken.VALUE_STRING) {
            return SimpleType.STRING;
        }
        return token.isBoolean() ? SimpleType.BOOLEAN : numberType(parser);
    }

    private DataType numberType(JsonParser parser) throws IOException {
        boolean whole = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        if (whole && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return SimpleType.LONG;
        } else if ((!whole && !prefersDecimal) || parser.isNaN()) {
            return SimpleType.DOUBLE;
        }
        BigDecimal value = parser.getDecimalValue();
        return decimalOrDouble(Math.max((long) value.precision() - value.scale(), 0), Math.max(value.scale(), 0));
    }

    private static DataType decimalOrDouble(long integerDigits, int scale) {
        return integerDigits + scale > DecimalType.MAX_PRECISION
                ? SimpleType.DOUBLE
                : new DecimalType((int) integerDigits + scale, scale);
    }

    /** The type that holds the values of two inferred types. */
    public static DataType merge(DataType a, DataType b) {
        if (a.equals(b) || a == SimpleType.NULL || b == SimpleType.NULL) {
            return a == SimpleType.NULL ? b : a;
        } else if (a instanceof ArrayType x && b instanceof ArrayType y) {
            return new ArrayType(merge(x.elementType(), y.elementType()), true);
        } else if (a instanceof StructType x && b instanceof StructType y) {
            Map<String, DataType> fields = new TreeMap<>();
            Trees.concat(x.fieldList(), y.fieldList())
                    .forEach(field -> fields.merge(field.name(), field.dataType(), JsonTypes::merge));
            return structOf(fields);
        } else if (!a.isNumeric() || !b.isNumeric()) {
            return SimpleType.STRING;
        } else if (a.isFloating() || b.isFloating()) {
            return SimpleType.DOUBLE;
        }
        DecimalType x = a instanceof DecimalType decimal ? decimal : LONG_AS_DECIMAL;
        DecimalType y = b instanceof DecimalType decimal ? decimal : LONG_AS_DECIMAL;
        return decimalOrDouble(Math.max(x.integerDigits(), y.integerDigits()), Math.max(x.scale(), y.scale()));
    }

    /** An inferred type with string for void, and without empty structs. It is nothing if nothing is left. */
    public static Optional<DataType> settle(DataType type) {
        if (type instanceof ArrayType array) {
            return settle(array.elementType()).map(element -> new ArrayType(element, true));
        } else if (type instanceof StructType struct) {
            Map<String, DataType> fields = new TreeMap<>();
            for (StructField field : struct.fieldList()) {
                settle(field.dataType()).ifPresent(settled -> fields.put(field.name(), settled));
            }
            return fields.isEmpty() ? Optional.empty() : Optional.of(structOf(fields));
        }
        return Optional.of(type == SimpleType.NULL ? SimpleType.STRING : type);
    }

    private static StructType structOf(Map<String, DataType> fields) {
        return new StructType(fields.entrySet().stream()
                .map(field -> new StructField(field.getKey(), field.getValue(), true))
                .toList());
    }
}
