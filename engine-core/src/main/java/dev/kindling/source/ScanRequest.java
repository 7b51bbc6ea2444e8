package dev.kindling.source;

import com.google.common.primitives.Ints;
import dev.kindling.predicate.ColumnPredicate;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.Rows;
import java.util.List;

/**
 * What a query needs of a table.
 *
 * @param columns the position in the table's schema of each column that batches are to have; there may be none
 * @param schema those columns. Where the table prunes nested fields, structs at any depth keep only the fields that are
 *     needed, in their order
 * @param predicates conditions that rows need not be returned without. Each is on one of the requested columns
 * @param limit a split may end after this many rows; {@link #ALL_ROWS} if there is no such number
 */
public record ScanRequest(List<Integer> columns, StructType schema, List<ColumnPredicate> predicates, long limit) {
    /** The limit of a request that has none. */
    public static final long ALL_ROWS = Long.MAX_VALUE;

    /** The requested columns of a batch that has all of the table's. */
    public Batch select(Batch all) {
        return all.project(Ints.toArray(columns));
    }

    /** Every column and row of a table with this schema. */
    public static ScanRequest all(StructType schema) {
        return new ScanRequest(Ints.asList(Rows.range(0, schema.size())), schema, List.of(), ALL_ROWS);
    }
}
