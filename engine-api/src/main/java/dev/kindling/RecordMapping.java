package dev.kindling;

import dev.kindling.error.KindlingException;
import dev.kindling.function.Coercion;
import dev.kindling.plan.Attribute;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.types.MapType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructType;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns objects of one class into rows and back. A record's fields are the columns; any other value is one column. */
final class RecordMapping<T> implements Serializable {
    /** A mapping travels to another JVM as its class. */
    private record Travelling(Class<?> javaClass) implements Serializable {
        Object readResolve() {
            return new RecordMapping<>(javaClass);
        }
    }

    private final Class<T> javaClass;
    private final JavaType type;
    private final StructType schema;

    RecordMapping(Class<T> javaClass) {
        this.javaClass = javaClass;
        type = JavaType.of(javaClass);
        schema = type.type() instanceof StructType fields
                ? fields
                : new StructType().add("value", type.type(), type.nullable());
    }

    Object writeReplace() {
        return new Travelling(javaClass);
    }

    StructType schema() {
        return schema;
    }

    Row toRow(T value) {
        Object held = type.write(value);
        KindlingException.require(
                held != null || schema != type.type(), "A record that is a whole row cannot be null.");
        return schema == type.type() ? (Row) held : Row.of(new Object[] {held});
    }

    /** The row must be of a frame that {@link #arrange} gave. */
    T fromRow(Row row) {
        return Rdd.erased(type.fromColumn().apply(schema == type.type() ? row : row.get(0)));
    }

    /** The frame's columns by the fields' names, in their order and their types. No value may lose anything by that. */
    DataFrame arrange(DataFrame frame) {
        if (schema != type.type()) {
            KindlingException.require(
                    frame.output().size() == 1,
                    "Only a frame of one column can be read as single values, and this one is " + frame + ".");
            return frame.select(widen(
                    new Column(frame.output().get(0)), frame.output().get(0).type(), type.type(), "value"));
        }
        DataFrame named = frame.select(schema.fieldList().stream()
                .map(field -> Column.exactly(field.name()))
                .toArray(Column[]::new));
        return named.select(IntStream.range(0, schema.size())
                .mapToObj(i -> {
                    Attribute column = named.output().get(i);
                    return widen(
                            new Column(column), column.type(), schema.apply(i).dataType(), column.name());
                })
                .toArray(Column[]::new));
    }

    /** A decimal keeps its own scale, as a BigDecimal can hold any. */
    private static Column widen(Column value, DataType from, DataType to, String name) {
        if (from.asNullable().equals(to.asNullable()) || (from instanceof DecimalType && to instanceof DecimalType)) {
            return value;
        } else if (from instanceof StructType source && to instanceof StructType target) {
            Column[] fields = target.fieldList().stream()
                    .map(field -> {
                        String own = Arrays.stream(source.fieldNames())
                                .filter(field.name()::equalsIgnoreCase)
                                .findFirst()
                                .orElse(field.name());
                        return widen(value.getField(own), source.apply(own).dataType(), field.dataType(), own)
                                .as(field.name());
                    })
                    .toArray(Column[]::new);
            return Functions.when(value.isNotNull(), Functions.call_function("struct", fields));
        } else if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return Column.call(
                    "transform",
                    value,
                    Column.lambda(
                            1, element -> widen(element.get(0), source.elementType(), target.elementType(), name)));
        } else if (from instanceof MapType source && to instanceof MapType target) {
            Column keyed = Column.call(
                    "transform_keys",
                    value,
                    Column.lambda(2, entry -> widen(entry.get(0), source.keyType(), target.keyType(), name)));
            return Column.call(
                    "transform_values",
                    keyed,
                    Column.lambda(2, entry -> widen(entry.get(1), source.valueType(), target.valueType(), name)));
        }
        boolean lossless = to == SimpleType.STRING
                || (from != SimpleType.STRING && Coercion.commonType(from, to).equals(Optional.of(to)))
                || (from.isIntegral() && to instanceof DecimalType);
        if (!lossless) {
            throw new KindlingException(
                    "CANNOT_UP_CAST_DATATYPE",
                    "`" + name + "` is " + from.sql() + ", and its Java field is " + to.sql()
                            + ". Cast the column first, or widen the field.");
        }
        return value.cast(to);
    }
}
