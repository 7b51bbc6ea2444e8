package dev.kindling.format.file;

import com.google.common.base.Splitter;
import com.google.common.net.PercentEscaper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * File names as UTF-8, whatever the locale. A JVM that starts without one, as in most containers, can neither make nor
 * print a name outside ASCII, except through a URI.
 */
final class FileNames {
    private FileNames() {}

    static String of(Path path) {
        String name = String.valueOf(path.getFileName());
        if (isPlain(path, name)) {
            return name;
        }
        List<String> names =
                Splitter.on('/').omitEmptyStrings().splitToList(path.toUri().getPath());
        return names.get(names.size() - 1);
    }

    static Path resolve(Path folder, String name) {
        if (isPlain(folder, name)) {
            return folder.resolve(name);
        }
        String parent = folder.toUri().toASCIIString();
        return Path.of(
                URI.create(parent + (parent.endsWith("/") ? "" : "/") + new PercentEscaper("", false).escape(name)));
    }

    private static boolean isPlain(Path path, String name) {
        return path.getFileSystem() != FileSystems.getDefault() || name.chars().allMatch(c -> c < 0x80);
    }

    /** The names on the way from {@code folder} down to {@code path}. */
    static List<String> between(Path folder, Path path) {
        List<String> names = new ArrayList<>();
        for (Path step = path; step != null && !step.equals(folder); step = step.getParent()) {
            names.add(0, of(step));
        }
        return names;
    }

    /** A folder's entries, in name order. */
    static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Whether readers skip an entry of a folder, such as {@code _SUCCESS}. */
    static boolean isHidden(Path entry) {
        String name = entry.getFileName().toString();
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }
}
