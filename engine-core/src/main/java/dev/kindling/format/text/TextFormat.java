package dev.kindling.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindling.config.Settings;
import dev.kindling.error.KindlingException;
import dev.kindling.source.BatchWriter;
import dev.kindling.source.DataFile;
import dev.kindling.source.FileFormat;
import dev.kindling.source.FileRange;
import dev.kindling.source.Options;
import dev.kindling.source.Planning;
import dev.kindling.source.ScanRequest;
import dev.kindling.source.TaskContext;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.BytesVector;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lines of text. The option {@code encoding} names their charset, which is UTF-8 unless it does. */
public final class TextFormat implements FileFormat {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public List<String> extensions() {
        return List.of("txt");
    }

    @Override
    public List<String> readOptions() {
        return List.of("encoding");
    }

    @Override
    public List<String> writeOptions() {
        return List.of();
    }

    @Override
    public boolean hasFixedSchema() {
        return true;
    }

    @Override
    public Decoder decoder(List<DataFile> files, Options options, @Nullable StructType given, Planning planning) {
        StructType schema = given != null ? given : new StructType().add("value", SimpleType.STRING);
        checkSchema(schema);
        return new Lines(
                schema,
                options.get("encoding", Charset::forName).orElse(UTF_8),
                files.stream().mapToLong(DataFile::size).sum());
    }

    private static void checkSchema(StructType schema) {
        KindlingException.require(
                schema.fieldTypes().equals(List.of(SimpleType.STRING)),
                "Text has one string column, and not " + schema + ".");
    }

    private record Lines(StructType schema, Charset charset, long estimatedBytes) implements Decoder {
        /** In other encodings, a line's start cannot be told from the bytes around it. */
        @Override
        public boolean canCut(DataFile file) {
            return charset.equals(UTF_8);
        }

        @Override
        public BatchSource open(FileRange range, ScanRequest request, TaskContext task) {
            return new LineReader(
                    range, charset, request.columns().size(), task.settings().get(Settings.BATCH_ROWS));
        }
    }

    @Override
    public Encoder encoder(StructType schema, Options options, Settings settings) {
        checkSchema(schema);
        return new Encoder() {
            @Override
            public String suffix() {
                return ".txt";
            }

            @Override
            public BatchWriter open(OutputStream out, TaskContext task) {
                OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
                return new BatchWriter() {
                    @Override
                    public void write(Batch batch) throws IOException {
                        BytesVector lines = (BytesVector) batch.column(0).flatten();
                        for (int row = 0; row < lines.size(); row++) {
                            if (!lines.isNull(row)) {
                                buffered.write(lines.data(), lines.start(row), lines.end(row) - lines.start(row));
                            }
                            buffered.write('\n');
                        }
                    }

                    @Override
                    public void finish() throws IOException {
                        buffered.flush();
                    }
                };
            }
        };
    }
}
