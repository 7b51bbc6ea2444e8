package dev.kindling.source;

import dev.kindling.error.KindlingException;
import dev.kindling.tree.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A file as it was when a read found it. */
public record DataFile(Path path, long size, FileTime modified) {
    /** The path that a user typed. */
    public static Path pathOf(String text) {
        try {
            return Path.of(text);
        } catch (IllegalArgumentException e) {
            throw new KindlingException("PATH_NOT_FOUND", "'" + text + "' is not a path: " + e.getMessage(), e);
        }
    }

    /**
     * The files at these paths. A folder stands for the files in it, in name order, but for those whose names start
     * with a dot or an underscore.
     */
    public static List<DataFile> list(List<Path> paths) {
        List<DataFile> files = new ArrayList<>();
        for (Path path : paths) {
            try {
                for (Path file : Files.isDirectory(path) ? filesIn(path) : List.of(path)) {
                    files.add(of(file));
                }
            } catch (NoSuchFileException e) {
                throw new KindlingException(
                        "PATH_NOT_FOUND", "There is no file or folder " + path.toAbsolutePath() + ".");
            } catch (IOException e) {
                throw cannotRead(path, e);
            }
        }
        return files;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().matches("(?s)[._].*"))
                    .sorted()
                    .toList();
        }
    }

    private static DataFile of(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            String what = attributes.isDirectory()
                    ? "a folder within a folder. Name it as a path of its own."
                    : "a pipe or a device. Save its data to a file first.";
            throw new KindlingException("NOT_A_FILE", path + " is " + what);
        }
        return new DataFile(path, attributes.size(), attributes.lastModifiedTime());
    }

    /** Refuses a file that has changed since it was listed: tasks would read parts of different files. */
    public void checkUnchanged() throws IOException {
        if (!of(path).equals(this)) {
            throw new KindlingException("FAILED_READ_FILE", path + " changed while it was being read.");
        }
    }

    public static KindlingException cannotRead(Path path, IOException cause) {
        return new KindlingException("FAILED_READ_FILE", "Could not read " + path + ": " + cause, cause);
    }

    /** The names of some files, as a plan shows them: without their folders, which differ from machine to machine. */
    public static String describe(List<Path> paths) {
        String names = Trees.join(
                Trees.map(paths.subList(0, Math.min(3, paths.size())), path -> String.valueOf(path.getFileName())));
        return "[" + names + (paths.size() > 3 ? ", and " + (paths.size() - 3) + " more]" : "]");
    }
}
