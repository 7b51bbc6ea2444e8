package dev.kindling.format.json;

import dev.kindling.source.TaskContext;
import dev.kindling.text.TimeFormats;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.StructBuilder;
import dev.kindling.vector.StructVector;
import dev.kindling.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a range as batches. */
final class JsonReader implements BatchSource, JsonRecords.Target {
    private static final int MOST_CELLS_IN_BATCH = 1 << 18;

    private final JsonRecords records;
    private final StructType columns;
    private final StructType wanted;
    private final TaskContext task;
    private final JsonColumn.Context context;
    private final StructColumn root;
    private StructBuilder rows;

    /** {@code columns} are read, of which the query has {@code wanted}, and those named {@code unread} are passed over. */
    JsonReader(
            JsonRecords records,
            StructType columns,
            List<String> unread,
            StructType wanted,
            TimeFormats times,
            TaskContext task) {
        this.records = records;
        this.columns = columns;
        this.wanted = wanted;
        this.task = task;
        context = new JsonColumn.Context(records, times, task.reserve("the values of JSON records"));
        root = new StructColumn(context, columns, "", unread);
        rows = root.newBuilder(1);
    }

    @Override
    public @Nullable Batch next() {
        while (records.next(this)) {
            StructVector structs = root.parse(rows.build());
            rows = root.newBuilder(structs.size() + structs.size() / 8);
            context.cells = 0;
            Map<String, Vector> values = new HashMap<>();
            for (int index = 0; index < columns.size(); index++) {
                values.put(columns.apply(index).name(), structs.field(index));
            }
            Batch batch = records.batch().finish(wanted, values, task);
            if (batch != null) {
                return batch;
            }
        }
        return null;
    }

    @Override
    public void read() {
        context.count(root.width());
        root.read(rows);
    }

    @Override
    public boolean readLines(FlatLines lines, int mostLines) {
        int room = 1 + (int) (MOST_CELLS_IN_BATCH - context.cells) / root.width();
        int count = root.readLines(lines, Math.min(mostLines, room), rows);
        context.count(count * root.width());
        return count > 0;
    }

    /** With no row left, the builders are new, as they would go on sharing a chunk that is about to be replaced. */
    @Override
    public void undo(int row) {
        if (row == 0) {
            rows = root.newBuilder(1);
            context.cells = 0;
        } else {
            rows.truncate(row);
        }
    }

    @Override
    public void skip() {
        context.count(root.width());
        rows.appendNull();
    }

    @Override
    public boolean isFull() {
        return context.cells >= MOST_CELLS_IN_BATCH;
    }

    @Override
    public void close() {
        context.memory.close();
        records.close();
    }
}
