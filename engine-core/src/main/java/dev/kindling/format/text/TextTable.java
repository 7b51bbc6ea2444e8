package dev.kindling.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindling.builtin.string.Split;
import dev.kindling.config.Settings;
import dev.kindling.error.KindlingException;
import dev.kindling.predicate.ColumnPredicate;
import dev.kindling.source.DataFile;
import dev.kindling.source.FileRange;
import dev.kindling.source.ReadSpec;
import dev.kindling.source.Table;
import dev.kindling.tree.Trees;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructType;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/** The lines of some files. The option {@code encoding} names their charset, which is UTF-8 unless it does. */
public final class TextTable implements Table {
    private final List<Path> paths;
    private final StructType schema;
    private final Charset charset;
    private final List<DataFile> files;
    private final long bytes;

    public TextTable(ReadSpec spec) {
        spec.options().refuseUnknown("text", List.of("encoding"));
        paths = spec.paths();
        schema = spec.schema() != null ? spec.schema().asNullable() : new StructType().add("value", SimpleType.STRING);
        KindlingException.require(
                schema.fieldTypes().equals(List.of(SimpleType.STRING)),
                "Text has one string column, and not " + schema + ".");
        charset = spec.options().get("encoding", Charset::forName).orElse(UTF_8);
        files = DataFile.list(paths);
        bytes = files.stream().mapToLong(DataFile::size).sum();
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public long estimatedBytes() {
        return bytes;
    }

    @Override
    public Object version() {
        return files;
    }

    @Override
    public String location() {
        return DataFile.describe(paths);
    }

    @Override
    public List<Split> splits(List<Integer> columns, List<ColumnPredicate> predicates, Settings settings) {
        int wanted = settings.get(Settings.THREADS);
        return toSplits(FileRange.divide(DataFile.list(paths), this::canCut, wanted, settings), columns, settings);
    }

    /** At least about {@code count} splits, however small the files are. */
    public List<Split> splitInto(int count, Settings settings) {
        long target = Math.max(1, Math.min(settings.get(Settings.MAX_SPLIT_BYTES), (bytes + count - 1) / count));
        return toSplits(FileRange.pack(DataFile.list(paths), this::canCut, target), List.of(0), settings);
    }

    /** In other encodings, a line's start cannot be told from the bytes around it. */
    private boolean canCut(DataFile file) {
        return charset.equals(UTF_8);
    }

    private List<Split> toSplits(List<List<FileRange>> tasks, List<Integer> columns, Settings settings) {
        int batchRows = settings.get(Settings.BATCH_ROWS);
        return Trees.map(
                tasks,
                ranges -> () ->
                        FileRange.readAll(ranges, range -> new LineReader(range, charset, columns.size(), batchRows)));
    }
}
