package dev.kindling.format.json;

import com.google.common.collect.ImmutableSet;
import dev.kindling.format.text.RecordDecoder;
import dev.kindling.format.text.RecordOptions;
import dev.kindling.source.DataFile;
import dev.kindling.source.FileRange;
import dev.kindling.source.TaskContext;
import dev.kindling.text.json.JsonOptions;
import dev.kindling.tree.Trees;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import dev.kindling.vector.BatchSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Reads the JSON files of one table. Each may be JSON Lines or a document. */
final class JsonSyntax implements RecordDecoder.Syntax<JsonShape> {
    private final RecordOptions common;
    private final JsonOptions options;
    private final boolean multiLine;
    private final boolean failsFast;
    private final Map<DataFile, Boolean> documents = new ConcurrentHashMap<>();

    JsonSyntax(RecordOptions common, JsonOptions options, boolean multiLine) {
        this.common = common;
        this.options = options;
        this.multiLine = multiLine;
        failsFast = common.mode() == RecordOptions.Mode.FAILFAST;
    }

    private boolean spansLines(DataFile file) {
        return multiLine || documents.computeIfAbsent(file, unused -> JsonRecords.isDocument(common.textOf(file)));
    }

    @Override
    public boolean canCut(DataFile file) {
        return common.textOf(file).isPlain() && !spansLines(file);
    }

    private JsonRecords recordsOf(FileRange range, TaskContext task) {
        return new JsonRecords(range, spansLines(range.file()), common, options, task);
    }

    @Override
    public JsonShape newShape() {
        return new JsonShape();
    }

    @Override
    public long observe(FileRange range, JsonShape shape, TaskContext task) {
        long rows = 0;
        try (JsonRecords records = recordsOf(range, task)) {
            records.input().recycleChunks();
            JsonRecords.Target observer = new Observer(records, shape);
            while (records.next(observer)) {
                records.batch().check();
                rows += records.batch().size();
            }
        }
        return rows;
    }

    @Override
    public void merge(JsonShape from, JsonShape into) {
        into.add(from);
    }

    @Override
    public StructType schemaOf(JsonShape shape) {
        return shape.structType(options);
    }

    /** The columns that the query leaves out are read too, unless inference has found every record sound. */
    @Override
    public BatchSource open(
            FileRange range, StructType columns, boolean isInferred, StructType wanted, TaskContext task) {
        Set<String> used = ImmutableSet.copyOf(wanted.fieldNames());
        Predicate<StructField> isRead = column -> !(isInferred && failsFast) || used.contains(column.name());
        return new JsonReader(
                recordsOf(range, task),
                new StructType(Trees.filter(columns.fieldList(), isRead)),
                Trees.map(Trees.filter(columns.fieldList(), isRead.negate()), StructField::name),
                wanted,
                common.newTimes(),
                task);
    }

    /** Adds what records tell to a shape. */
    private final class Observer implements JsonRecords.Target {
        private final JsonRecords records;
        private final JsonShape shape;

        Observer(JsonRecords records, JsonShape shape) {
            this.records = records;
            this.shape = shape;
        }

        @Override
        public void read() {
            JsonScanner json = records.scanner();
            if (!failsFast) {
                // A broken record must leave no trace in the schema.
                int start = json.at;
                json.skipValue();
                json.at = start;
            }
            shape.observeObject(json, records.batch());
        }

        @Override
        public boolean readLines(FlatLines lines, int mostLines) {
            return shape.observeLines(lines, mostLines, records.input().bytes());
        }
    }
}
