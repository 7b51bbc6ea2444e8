package dev.kindling;

import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** What one task collects: a result for each row of its flat batches. */
final class ResultRows<T> implements Iterator<T> {
    private final Iterator<Batch> batches;
    private final StructType schema;
    private final Function<Row, T> convert;
    private final ObjectSizes sizes = new ObjectSizes();
    private Iterator<Row> rows = Collections.emptyIterator();
    private long bytesOfLast;

    ResultRows(Iterator<Batch> batches, StructType schema, Function<Row, T> convert) {
        this.batches = batches;
        this.schema = schema;
        this.convert = convert;
    }

    @Override
    public boolean hasNext() {
        while (!rows.hasNext() && batches.hasNext()) {
            rows = new BatchRows(batches.next(), schema);
        }
        return rows.hasNext();
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Row row = rows.next();
        bytesOfLast = sizes.applyAsLong(row);
        return convert.apply(row);
    }

    /** The last result is taken to be as large as its row, which can be measured without reflection. */
    long bytesOfLast() {
        return bytesOfLast;
    }
}
