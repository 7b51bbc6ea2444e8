package dev.kindling;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.plan.Scan;
import dev.kindling.source.DataFile;
import dev.kindling.source.Options;
import dev.kindling.source.ReadSpec;
import dev.kindling.types.StructType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a read: {@code session.read().option("encoding", "UTF-16").text("book.txt")}. An unknown option is refused. */
public final class DataFrameReader {
    private final Session session;
    private String format = "text";
    private Options options = Options.NONE;
    private @Nullable StructType schema;

    DataFrameReader(Session session) {
        this.session = session;
    }

    @CanIgnoreReturnValue
    public DataFrameReader format(String name) {
        format = name;
        return this;
    }

    @CanIgnoreReturnValue
    public DataFrameReader option(String name, Object value) {
        options = options.with(name, value.toString());
        return this;
    }

    @CanIgnoreReturnValue
    public DataFrameReader options(Map<String, String> values) {
        values.forEach(this::option);
        return this;
    }

    @CanIgnoreReturnValue
    public DataFrameReader schema(StructType given) {
        schema = given;
        return this;
    }

    @CanIgnoreReturnValue
    public DataFrameReader schema(String ddl) {
        return schema(StructType.fromDDL(ddl));
    }

    /** Reads files, or the files in folders. A path that does not exist is refused now. */
    public DataFrame load(Path... paths) {
        ReadSpec spec = new ReadSpec(format, List.of(paths), options, schema);
        return new DataFrame(session, Scan.of(spec, session.backend().open(spec, session.settings()), session.ids()));
    }

    public DataFrame load(String... paths) {
        return load(Arrays.stream(paths).map(DataFile::pathOf).toArray(Path[]::new));
    }

    /** One row for each line, in a string column named {@code value}. */
    public DataFrame text(String... paths) {
        return format("text").load(paths);
    }

    /** One row for each line, in a string column named {@code value}. */
    public DataFrame text(Path... paths) {
        return format("text").load(paths);
    }
}
