package dev.kindling.source;

import dev.kindling.config.Settings;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A format whose reads fail, by the file's name, if that changes under them. Its rows could be of two different files. */
public record UnchangedFiles(FileFormat format) implements FileFormat {
    @Override
    public String name() {
        return format.name();
    }

    @Override
    public List<String> extensions() {
        return format.extensions();
    }

    @Override
    public List<String> readOptions() {
        return format.readOptions();
    }

    @Override
    public List<String> writeOptions() {
        return format.writeOptions();
    }

    @Override
    public boolean hasFixedSchema() {
        return format.hasFixedSchema();
    }

    @Override
    public Options optionsForName(Options options, String fileName) {
        return format.optionsForName(options, fileName);
    }

    @Override
    public Encoder encoder(StructType schema, Options options, Settings settings) {
        return format.encoder(schema, options, settings);
    }

    @Override
    public Decoder decoder(List<DataFile> files, Options options, @Nullable StructType schema, Planning planning) {
        return new Checked(format.decoder(files, options, schema, planning));
    }

    private record Checked(Decoder decoder) implements Decoder {
        @Override
        public StructType schema() {
            return decoder.schema();
        }

        @Override
        public boolean canCut(DataFile file) {
            return decoder.canCut(file);
        }

        @Override
        public long estimatedBytes() {
            return decoder.estimatedBytes();
        }

        @Override
        public Optional<Statistics> statistics() {
            return decoder.statistics();
        }

        @Override
        public boolean prunesNestedFields() {
            return decoder.prunesNestedFields();
        }

        @Override
        public BatchSource open(FileRange range, ScanRequest request, TaskContext task) {
            DataFile file = range.file();
            BatchSource rows = explaining(file, () -> decoder.open(range, request, task));
            // Elsewhere a look at the file may be a round trip, so it is made only after the last batch.
            boolean local = file.path().getFileSystem().equals(FileSystems.getDefault());
            return new BatchSource() {
                @Override
                public @Nullable Batch next() {
                    Batch batch = explaining(file, () -> Optional.ofNullable(rows.next()))
                            .orElse(null);
                    if (local || batch == null) {
                        file.checkUnchanged();
                    }
                    return batch;
                }

                @Override
                public void close() {
                    rows.close();
                }
            };
        }

        /** A file that has changed only looks damaged. */
        private static <T> T explaining(DataFile file, Supplier<T> read) {
            try {
                return read.get();
            } catch (RuntimeException e) {
                file.checkUnchanged();
                throw e;
            }
        }
    }
}
