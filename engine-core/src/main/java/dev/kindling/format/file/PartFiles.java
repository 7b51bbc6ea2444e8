package dev.kindling.format.file;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.kindling.source.BatchWriter;
import dev.kindling.source.TaskContext;
import dev.kindling.types.StructField;
import dev.kindling.vector.Batch;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorOrder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The files of one attempt at one task. Rows of a partition come together, so one file is open at a time. */
final class PartFiles implements BatchWriter {
    private final FileSink.Layout layout;
    private final StagedOutput output;
    private final String stem;
    private final boolean writesIfEmpty;
    private final TaskContext task;
    private final List<Path> written = new ArrayList<>();
    private List<String> folders = List.of();
    private @Nullable OutputStream stream;
    private @Nullable BatchWriter file;
    private long rowsInFile;
    private boolean finished;

    PartFiles(FileSink.Layout layout, StagedOutput output, String stem, boolean writesIfEmpty, TaskContext task) {
        this.layout = layout;
        this.output = output;
        this.stem = stem;
        this.writesIfEmpty = writesIfEmpty;
        this.task = task;
    }

    @Override
    public void write(Batch batch) {
        Batch keys = batch.project(Ints.toArray(layout.partitionColumns())).flatten();
        Batch data = batch.project(Ints.toArray(layout.dataColumns()));
        try {
            int from = 0;
            while (from < batch.size()) {
                List<String> wanted = foldersOf(keys, from);
                if (file == null || !wanted.equals(folders) || rowsInFile == layout.mostRows()) {
                    beginFile(wanted);
                }
                int to = endOfRun(
                        keys, from, from + (int) Math.min(batch.size() - from, layout.mostRows() - rowsInFile));
                requireNonNull(file).write(data.slice(from, to));
                rowsInFile += to - from;
                from = to;
            }
        } catch (IOException e) {
            throw StagedOutput.cannotWrite(output.target(), e);
        }
    }

    private List<String> foldersOf(Batch keys, int row) {
        List<String> names = new ArrayList<>();
        for (StructField column : layout.partitions().fieldList()) {
            names.add(PartitionNames.of(
                    column.name(), PartitionColumns.format(keys.column(names.size()), row, column.dataType())));
        }
        return names;
    }

    private static int endOfRun(Batch keys, int from, int limit) {
        int end = limit;
        for (Vector key : keys.columns()) {
            int row = from + 1;
            while (row < end && VectorOrder.compare(key, from, key, row) == 0) {
                row++;
            }
            end = row;
        }
        return end;
    }

    private void beginFile(List<String> names) throws IOException {
        endFile();
        Path path = output.path();
        if (!layout.singleFile()) {
            createIfAbsent(path);
            for (String name : names) {
                path = PartitionNames.resolve(path, name);
                createIfAbsent(path);
            }
            path = path.resolve(String.format(
                    Locale.ROOT,
                    "%s-c%05d%s",
                    stem,
                    written.size(),
                    layout.encoder().suffix()));
        }
        written.add(path);
        stream = Files.newOutputStream(path);
        file = layout.encoder().open(stream, task);
        folders = names;
        rowsInFile = 0;
    }

    /** Not its parents too: a task that outlives a failed write must not bring the staging folder back. */
    private static void createIfAbsent(Path folder) throws IOException {
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
    }

    private void endFile() throws IOException {
        if (file != null) {
            file.finish();
        }
        closeFile();
    }

    private void closeFile() throws IOException {
        try (OutputStream closedLast = stream;
                BatchWriter closedFirst = file) {
            stream = null;
            file = null;
        }
    }

    @Override
    public void finish() {
        try {
            if (written.isEmpty() && writesIfEmpty && layout.partitions().size() == 0) {
                beginFile(List.of());
            }
            endFile();
        } catch (IOException e) {
            throw StagedOutput.cannotWrite(output.target(), e);
        }
        task.count("files written", written.size());
        finished = true;
    }

    /** An attempt that failed takes its files back. */
    @Override
    public void close() throws IOException {
        try {
            closeFile();
        } finally {
            for (Path path : finished ? List.<Path>of() : written) {
                Files.deleteIfExists(path);
            }
        }
    }
}
