package dev.kindling.examples;

import static com.google.common.io.Files.getFileExtension;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a file's format by the end of its name. */
final class FormatNames {
    private static final ImmutableMap<String, String> FORMATS = ImmutableMap.<String, String>builder()
            .put("csv", "csv")
            .put("tsv", "csv")
            .put("json", "json")
            .put("jsonl", "json")
            .put("ndjson", "json")
            .put("parquet", "parquet")
            .put("arrow", "arrow")
            .put("feather", "arrow")
            .put("txt", "text")
            .put("log", "text")
            .buildOrThrow();
    private static final Pattern COMPRESSION = Pattern.compile("(?i)\\.(gz|zst|zstd)$");

    private FormatNames() {}

    /** A name that ends in a compression has a format only if that is text, as the others compress within the file. */
    static Optional<String> ofName(String name) {
        return Optional.ofNullable(FORMATS.get(extensionOf(name)))
                .filter(format ->
                        !COMPRESSION.matcher(name).find() || !(format.equals("parquet") || format.equals("arrow")));
    }

    /** In lower case, and before that of any compression. It is empty if there is none. */
    static String extensionOf(String name) {
        return getFileExtension(COMPRESSION.matcher(name).replaceFirst("")).toLowerCase(Locale.ROOT);
    }

    /** A folder with files of several formats has none. */
    static Optional<String> ofFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder.toRealPath())) {
            List<String> found = files.filter(Files::isRegularFile)
                    .map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> !name.startsWith(".") && !name.startsWith("_"))
                    .flatMap(name -> ofName(name).stream())
                    .distinct()
                    .toList();
            return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
