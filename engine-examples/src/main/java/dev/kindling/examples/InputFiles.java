package dev.kindling.examples;

import com.google.common.base.CharMatcher;
import dev.kindling.DataFrameReader;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make views of files. A file's name tells its format. */
final class InputFiles {
    final PipedInput pipes = new PipedInput();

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
            String name =
                    file.equals(PipedInput.STANDARD) ? "stdin" : fileName(file).replaceFirst("\\..*", "");
            KindlingException.require(
                    !name.isEmpty() && !(isGlob(file) && isGlob(name)),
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
        reader.options(options).load(pipes.rereadable(path)).createOrReplaceTempView(name);
    }

    private static String formatOf(String path) throws IOException {
        boolean isFolder = new File(path).isDirectory();
        Optional<String> named = isFolder ? FormatNames.ofFolder(Path.of(path)) : FormatNames.ofName(fileName(path));
        if (named.isEmpty() && !path.equals(PipedInput.STANDARD) && !isGlob(path) && !new File(path).exists()) {
            throw new KindlingException("PATH_NOT_FOUND", "There is no file or folder '" + path + "'.");
        }
        return named.orElseThrow(() -> new KindlingException(
                "UNABLE_TO_INFER_FORMAT",
                (isFolder ? "The names of the files in '" + path + "' do" : "The name '" + path + "' does")
                        + " not tell one format. Give --input-format csv, json, parquet, arrow or text."));
    }

    private static boolean isGlob(String path) {
        return CharMatcher.anyOf("*?[{").matchesAnyOf(path) && !new File(path).exists();
    }

    private static String fileName(String path) {
        return new File(path).getName();
    }
}
