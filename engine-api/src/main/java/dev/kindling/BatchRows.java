package dev.kindling;

import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BytesVector;
import dev.kindling.vector.Vector;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The rows of a flat batch. */
final class BatchRows implements Iterator<Row> {
    private final StructType schema;
    private final int size;
    private final Vector[] columns;
    private final DataType[] types;

    /** For each column of strings, and null for any other. */
    private final @Nullable SharedStrings[] strings;

    private int row;

    BatchRows(Batch batch, StructType schema) {
        this.schema = schema;
        size = batch.size();
        columns = batch.columns().toArray(new Vector[0]);
        types = schema.fieldTypes().toArray(new DataType[0]);
        strings = new SharedStrings[columns.length];
        for (int column = 0; column < columns.length; column++) {
            if (types[column] == SimpleType.STRING) {
                strings[column] = new SharedStrings((BytesVector) columns[column]);
            }
        }
    }

    @Override
    public boolean hasNext() {
        return row < size;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }

        @Nullable Object[] values = new Object[columns.length];
        for (int column = 0; column < values.length; column++) {
            SharedStrings texts = strings[column];
            values[column] = texts != null ? texts.get(row) : Row.VALUES.get(columns[column], row, types[column]);
        }
        row++;
        return new Row(values, schema);
    }
}
