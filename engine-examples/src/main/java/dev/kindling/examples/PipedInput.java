package dev.kindling.examples;

import dev.kindling.error.KindlingException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves standard input or a pipe to a temporary file, since a query may read its input more than once. */
final class PipedInput {
    static final String STANDARD = "-";

    private boolean readStandard;

    boolean hasReadStandardInput() {
        return readStandard;
    }

    /** The path of a copy, or this path itself if it is not a pipe. */
    String rereadable(String path) throws IOException {
        File file = new File(path);
        if (path.equals(STANDARD)) {
            KindlingException.require(!readStandard, "Standard input can be only one view.");
            readStandard = true;
            return copy(System.in, "stdin");
        } else if (!file.exists() || file.isFile() || file.isDirectory()) {
            return path;
        }
        try (InputStream pipe = new FileInputStream(file)) {
            return copy(pipe, file.getName());
        }
    }

    /** The copy keeps the name, which errors show and which may tell its compression. Only its owner can enter its folder. */
    private static String copy(InputStream in, String name) throws IOException {
        Path folder = Files.createTempDirectory("kindling-input-");
        Path copy = folder.resolve(name);
        folder.toFile().deleteOnExit();
        copy.toFile().deleteOnExit();
        Files.copy(in, copy);
        return copy.toString();
    }
}
