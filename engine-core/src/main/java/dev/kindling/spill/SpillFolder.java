package dev.kindling.spill;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A session's own folder for temporary files. It is made when the first file is needed. */
public final class SpillFolder implements AutoCloseable {
    private final Map<Path, Path> folders = new HashMap<>();
    private final Set<SpillFile> files = ConcurrentHashMap.newKeySet();

    /** A new file in this session's folder under {@code parent}. Its name starts with {@code purpose}. */
    public synchronized SpillFile newFile(Path parent, String purpose) {
        try {
            Path folder = folders.get(parent);
            if (folder == null || !Files.isDirectory(folder)) {
                folder = Files.createTempDirectory(Files.createDirectories(parent), "kindling-");
                folders.put(parent, folder);
            }
            SpillFile file = new SpillFile(Files.createTempFile(folder, purpose + "-", ".spill"), files::remove);
            files.add(file);
            return file;
        } catch (IOException e) {
            throw SpillFile.cannotWrite(parent, e);
        }
    }

    @Override
    public synchronized void close() {
        files.forEach(SpillFile::close);
        folders.values().forEach(SpillFile::delete);
        folders.clear();
    }
}
