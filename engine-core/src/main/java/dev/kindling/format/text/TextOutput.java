package dev.kindling.format.text;

import static java.util.Objects.requireNonNull;

import dev.kindling.error.KindlingException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** A folder of text files that is written under another name, and moved into place only when it is complete. */
public final class TextOutput implements AutoCloseable {
    private final Path target;
    private final Path staging;

    public TextOutput(Path folder) {
        target = folder.toAbsolutePath().normalize();
        if (Files.exists(target)) {
            throw new KindlingException(
                    "PATH_ALREADY_EXISTS", target + " exists already. Delete it, or write somewhere else.");
        }
        try {
            Files.createDirectories(requireNonNull(target.getParent()));
            staging = Files.createDirectory(
                    target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID() + ".staging"));
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    public Path stagingFolder() {
        return staging;
    }

    /** Writes one line for each element, replacing what an earlier attempt left, and returns the file's name. */
    public static String writePart(Path folder, int partition, Iterator<?> elements) throws IOException {
        String name = String.format(Locale.ROOT, "part-%05d", partition);
        try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
            while (elements.hasNext()) {
                out.append(String.valueOf(elements.next())).append('\n');
            }
        }
        return name;
    }

    public void commit() {
        try {
            Files.createFile(staging.resolve("_SUCCESS"));
            Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    /** Removes what was written, unless it has been committed. */
    @Override
    public void close() {
        if (!Files.exists(staging)) {
            return;
        }
        try (Stream<Path> files = Files.list(staging)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
            Files.delete(staging);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private KindlingException cannotWrite(IOException cause) {
        return new KindlingException("TASK_WRITE_FAILED", "Could not write " + target + ": " + cause, cause);
    }
}
