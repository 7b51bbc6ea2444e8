package dev.kindling.examples;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.kindling.DataFrameReader;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make views of files. A file's name tells its format. */
final class InputFiles {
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

    @Option(
            names = {"-t", "--table"},
            paramLabel = "NAME=PATH",
            description = "Make a view of a file, a folder or a glob.")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--input-format",
            paramLabel = "FORMAT",
            description = "csv, json, parquet, arrow or text. By default, the files' names tell.")
    private @Nullable String format;

    @Option(
            names = "--option",
            paramLabel = "KEY=VALUE",
            description = "An option for reading the files. CSV has header=true and inferSchema=true by default.")
    private Map<String, String> options = new LinkedHashMap<>();

    /** Makes the views of {@code --table}, and one for each of {@code files} under its name up to the first dot. */
    void register(Session session, List<String> files) throws IOException {
        for (String table : tables) {
            int equals = table.indexOf('=');
            KindlingException.require(equals > 0, "--table takes NAME=PATH, and not '" + table + "'.");
            register(session, table.substring(0, equals), table.substring(equals + 1));
        }
        for (String file : files) {
            String name = fileName(file).replaceFirst("\\..*", "");
            KindlingException.require(
                    !name.isEmpty() && CharMatcher.anyOf("*?[{").matchesNoneOf(name),
                    "'" + file + "' gives a view no name. Use --table NAME=PATH.");
            register(session, name.replaceAll("[^\\p{L}\\p{N}]", "_"), file);
        }
    }

    private void register(Session session, String name, String path) throws IOException {
        KindlingException.require(
                !session.catalog().tableExists(name),
                "Two files would be the view `" + name
                        + "`. Name them with --table NAME=PATH, which also takes a glob in quotes.");
        String chosen = format != null ? format : formatOf(path);
        DataFrameReader reader = session.read().format(chosen);
        if (chosen.equalsIgnoreCase("csv")) {
            reader.option("header", true).option("inferSchema", true);
        }
        reader.options(options).load(path).createOrReplaceTempView(name);
    }

    private static String formatOf(String path) throws IOException {
        Optional<String> named =
                new File(path).isDirectory() ? formatOfFolder(Path.of(path)) : formatOfName(fileName(path));
        return named.orElseThrow(() -> new KindlingException(
                "UNABLE_TO_INFER_FORMAT",
                "'" + path
                        + "' is no file or folder whose format a name tells. Check the path, or give --input-format."));
    }

    /** A folder with files of several formats has none. */
    private static Optional<String> formatOfFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder.toRealPath())) {
            List<String> found = files.filter(Files::isRegularFile)
                    .map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> !name.startsWith(".") && !name.startsWith("_"))
                    .flatMap(name -> formatOfName(name).stream())
                    .distinct()
                    .toList();
            return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static Optional<String> formatOfName(String name) {
        String plain = COMPRESSION.matcher(name).replaceFirst("").toLowerCase(Locale.ROOT);
        return Optional.ofNullable(FORMATS.get(plain.substring(plain.lastIndexOf('.') + 1)));
    }

    private static String fileName(String path) {
        return new File(path).getName();
    }
}
