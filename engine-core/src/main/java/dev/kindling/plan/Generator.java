package dev.kindling.plan;

import dev.kindling.error.KindlingException;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.MapType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import dev.kindling.vector.Storage;
import java.util.Locale;
import java.util.Optional;

/** The functions that turn a collection into rows. An outer one gives a row of nulls for a null or empty collection. */
public enum Generator {
    /** A row for each element or entry. */
    EXPLODE,
    /** Like {@link #EXPLODE}, with a row of nulls for an empty or null collection. */
    EXPLODE_OUTER,
    /** Like {@link #EXPLODE}, with the position from 0 first. */
    POSEXPLODE,
    /** Like {@link #POSEXPLODE}, with a row of nulls for an empty or null collection. */
    POSEXPLODE_OUTER,
    /** A row for each struct of an array, with a column for each field. */
    INLINE,
    /** Like {@link #INLINE}, with a row of nulls for an empty or null array. */
    INLINE_OUTER;

    /** The generator of this name, in any case, if there is one. */
    public static Optional<Generator> named(String name) {
        for (Generator generator : values()) {
            if (generator.name().equalsIgnoreCase(name)) {
                return Optional.of(generator);
            }
        }
        return Optional.empty();
    }

    /** The name in lower case, as SQL calls the function. */
    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether a null or empty collection gives a row. */
    public boolean isOuter() {
        return name().endsWith("_OUTER");
    }

    /** Whether its first column is each element's position. */
    public boolean givesPosition() {
        return this == POSEXPLODE || this == POSEXPLODE_OUTER;
    }

    /** Whether the fields of each element become columns of their own. */
    public boolean spreads(DataType collection) {
        return this == INLINE || this == INLINE_OUTER || collection instanceof MapType;
    }

    /** The columns that it makes of a collection of this type, under their default names. */
    public StructType columns(DataType collection) {
        boolean isList = Storage.of(collection) == Storage.LIST;
        if (!isList || (spreads(collection) && !(Storage.elementType(collection) instanceof StructType))) {
            String wanted = spreads(collection) ? "an array of structs" : "an array or a map";
            throw new KindlingException(
                    "DATATYPE_MISMATCH", "`" + sqlName() + "` takes " + wanted + ", and not " + collection.sql() + ".");
        }
        DataType element = Storage.elementType(collection);
        boolean mayBeNull = isOuter() || (collection instanceof ArrayType array && array.containsNull());
        StructType columns =
                givesPosition() ? new StructType().add("pos", SimpleType.INT, isOuter()) : new StructType();
        if (!spreads(collection)) {
            return columns.add("col", element, mayBeNull);
        }
        for (StructField field : ((StructType) element).fieldList()) {
            columns = columns.add(field.name(), field.dataType(), mayBeNull || field.nullable());
        }
        return columns;
    }
}
