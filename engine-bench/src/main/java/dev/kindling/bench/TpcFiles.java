package dev.kindling.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What TPC-H and TPC-DS share: generated rows become Parquet files, and query texts come from Spark's test jar. */
final class TpcFiles {
    private TpcFiles() {}

    /** Each line has a value for each column, with {@code |} between them and nothing for null. */
    static void write(Map<String, String> types, Iterable<String> lines, Path file) throws IOException, SQLException {
        Path text = file.resolveSibling("rows.txt");
        Files.write(text, lines);
        String columns = types.entrySet().stream()
                .map(column -> "'" + column.getKey() + "': '" + column.getValue() + "'")
                .collect(Collectors.joining(", "));
        try {
            DuckFiles.copy(
                    "FROM read_csv(%s, columns = {%s}, delim = '|', quote = '', header = false, auto_detect = false)"
                            .formatted(SqlEngine.quote(text), columns),
                    file,
                    "FORMAT parquet");
        } finally {
            Files.delete(text);
        }
    }

    static Map<String, String> queries(String folder, Stream<String> names) throws IOException {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String name : names.toList()) {
            texts.put(name, Resources.toString(Resources.getResource(folder + "/" + name + ".sql"), UTF_8));
        }
        return texts;
    }
}
