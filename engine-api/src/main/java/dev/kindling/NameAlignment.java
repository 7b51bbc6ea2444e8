package dev.kindling;

import dev.kindling.error.KindlingException;
import dev.kindling.plan.Attribute;
import dev.kindling.tree.Trees;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Lines up the columns of two frames by name, and the fields of their structs too, for {@code unionByName}. */
final class NameAlignment {
    private NameAlignment() {}

    /** The fields of the first, and then those that only the second has. Where both have one, its type is the first's. */
    static StructType merge(StructType first, StructType second, boolean allowMissing) {
        List<StructField> fields = new ArrayList<>();
        for (StructField field :
                Trees.concat(first.fieldList(), Trees.filter(second.fieldList(), own -> find(first, own.name()) < 0))) {
            int inFirst = find(first, field.name());
            int inSecond = find(second, field.name());
            if (inFirst >= 0 && inSecond >= 0) {
                fields.add(new StructField(
                        field.name(),
                        merge(field.dataType(), second.apply(inSecond).dataType(), allowMissing),
                        true));
            } else if (allowMissing) {
                fields.add(field);
            } else {
                throw new KindlingException(
                        "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES",
                        "Only one side of the union has `" + field.name() + "`. Pass true to fill it with nulls.");
            }
        }
        return new StructType(fields);
    }

    private static DataType merge(DataType first, DataType second, boolean allowMissing) {
        if (first instanceof ArrayType a && second instanceof ArrayType b) {
            return new ArrayType(merge(a.elementType(), b.elementType(), allowMissing), true);
        }
        return first instanceof StructType a && second instanceof StructType b ? merge(a, b, allowMissing) : first;
    }

    static DataFrame align(DataFrame frame, StructType order) {
        List<Attribute> columns = frame.output();
        return frame.select(fields(frame.schema(), order, position -> new Column(columns.get(position))));
    }

    private static Column[] fields(StructType own, StructType order, IntFunction<Column> field) {
        return order.fieldList().stream()
                .map(wanted -> {
                    int position = find(own, wanted.name());
                    Column value = position < 0
                            ? Functions.lit(null)
                            : align(field.apply(position), own.apply(position).dataType(), wanted.dataType());
                    return value.as(wanted.name());
                })
                .toArray(Column[]::new);
    }

    private static Column align(Column value, DataType own, DataType order) {
        if (own.asNullable().equals(order.asNullable())) {
            return value;
        } else if (own instanceof ArrayType array && order instanceof ArrayType wanted) {
            return Column.call(
                    "transform",
                    value,
                    Column.lambda(1, element -> align(element.get(0), array.elementType(), wanted.elementType())));
        } else if (own instanceof StructType struct && order instanceof StructType wanted) {
            return Functions.when(
                    value.isNotNull(),
                    Functions.call_function(
                            "struct",
                            fields(
                                    struct,
                                    wanted,
                                    position -> value.getField(
                                            struct.apply(position).name()))));
        }
        return value;
    }

    private static int find(StructType struct, String name) {
        int[] found = IntStream.range(0, struct.size())
                .filter(position -> struct.apply(position).name().equalsIgnoreCase(name))
                .toArray();
        if (found.length > 1) {
            throw new KindlingException(
                    "COLUMN_ALREADY_EXISTS",
                    "There are two columns named `" + name + "`, so they cannot be matched by name.");
        }
        return found.length == 0 ? -1 : found[0];
    }
}
