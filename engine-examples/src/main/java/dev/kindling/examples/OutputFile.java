package dev.kindling.examples;

import static java.util.Objects.requireNonNull;

import dev.kindling.DataFrame;
import dev.kindling.DataFrameWriter;
import dev.kindling.error.KindlingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that save a result as one file. */
final class OutputFile {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the result as a new file, in the format that its name tells.")
    private @Nullable Path file;

    @Option(
            names = "--write-option",
            paramLabel = "KEY=VALUE",
            description = "An option for writing the file, or for printing CSV or JSON.")
    private Map<String, String> options = new LinkedHashMap<>();

    boolean hasFile() {
        return file != null;
    }

    void save(DataFrame rows) {
        Path target = requireNonNull(file);
        String format = FormatNames.ofName(target.toString())
                .orElseThrow(() -> new KindlingException(
                        "UNABLE_TO_INFER_FORMAT",
                        "--output takes a name that ends in .csv, .json, .parquet, .arrow or .txt, and not '" + target
                                + "'."));
        if (Files.exists(target)) {
            throw new KindlingException(
                    "PATH_ALREADY_EXISTS", "--output replaces no file, and '" + target + "' exists.");
        }
        save(rows, format, target);
    }

    void saveToPrint(DataFrame rows, String format, Path target) {
        for (String option : List.of("compression", "encoding", "charset", "singleFile")) {
            KindlingException.require(
                    options.keySet().stream().noneMatch(option::equalsIgnoreCase),
                    "The option `" + option + "` needs --output.");
        }
        save(rows, format, target);
    }

    private void save(DataFrame rows, String format, Path target) {
        DataFrameWriter writer = rows.toDF(distinct(rows.columns())).write().format(format);
        if (format.equals("csv")) {
            writer.option("header", true);
        } else if (format.equals("json")) {
            writer.option("ignoreNullFields", false);
        }
        if (FormatNames.extensionOf(target.toString()).equals("tsv")) {
            // The user's `sep` wins over this, and the user's `delimiter` replaces it.
            writer.option("delimiter", "\t");
        }
        writer.option("singleFile", true).options(options).save(target);
    }

    /** A file cannot repeat a name, as a join's columns do, so the second {@code id} becomes {@code id_1}. */
    private static String[] distinct(String[] names) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(List.of(names));
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        String[] result = names.clone();
        for (int at = 0; at < names.length; at++) {
            if (!seen.add(names[at])) {
                for (int number = 1; !taken.add(result[at]); number++) {
                    result[at] = names[at] + "_" + number;
                }
            }
        }
        return result;
    }
}
