package dev.kindling.spill;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A working folder whose owner holds a lock on a file beside it. The system frees that lock when a process dies, which is
 * how another process tells a folder that was left behind from one that is in use.
 */
public final class OwnedFolder implements AutoCloseable {
    private static final String LOCK_SUFFIX = ".lock";

    /** Closing any channel to a file frees all of a process's locks on it, so this process never tries its own. */
    private static final String THIS_PROCESS = ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElse(Instant.EPOCH)
                    .toEpochMilli() + "-";

    private final Path path;
    private final @Nullable FileChannel lock;

    private OwnedFolder(Path path, @Nullable FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** A new folder in {@code parent}, whose name starts with {@code prefix}. */
    public static OwnedFolder create(Path parent, String prefix, FileAttribute<?>... attributes) throws IOException {
        Path path = parent.resolve(prefix
                + THIS_PROCESS
                + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36));
        Files.createFile(lockFileOf(path), attributes);
        FileChannel held = null;
        try {
            held = lock(path);
            Files.createDirectory(path, attributes);
        } catch (IOException e) {
            new OwnedFolder(path, held).abandon();
            throw e;
        }
        return new OwnedFolder(path, held);
    }

    /** Takes over a folder that {@link #create} made, if its owner is gone. */
    public static Optional<OwnedFolder> adopt(Path path) throws IOException {
        if (isGivenUp(path)) {
            return Optional.of(new OwnedFolder(path, null));
        }
        if (path.getFileName().toString().contains(THIS_PROCESS)) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(lock(path)).map(held -> new OwnedFolder(path, held));
        } catch (NoSuchFileException justClosed) {
            return Optional.empty();
        }
    }

    /** An owner that lets go deletes the lock file or, failing that, writes to it. */
    private static boolean isGivenUp(Path folder) throws IOException {
        try {
            return Files.size(lockFileOf(folder)) > 0;
        } catch (NoSuchFileException deleted) {
            return true;
        }
    }

    /** Null if another holds the lock, or the file system has no locks. */
    private static @Nullable FileChannel lock(Path folder) throws IOException {
        FileChannel channel = null;
        try {
            channel = FileChannel.open(lockFileOf(folder), StandardOpenOption.WRITE);
            if (channel.tryLock() != null) {
                return channel;
            }
        } catch (OverlappingFileLockException | UnsupportedOperationException e) {
            System.getLogger(OwnedFolder.class.getName()).log(System.Logger.Level.DEBUG, "Could not lock " + folder, e);
        } catch (IOException e) {
            if (channel == null) {
                throw e;
            }
            // A network file system may refuse all locks. Its folders then count as in use.
            SpillFile.noteLeft(folder, e);
        }
        if (channel != null) {
            channel.close();
        }
        return null;
    }

    private static Path lockFileOf(Path folder) {
        return folder.resolveSibling(folder.getFileName() + LOCK_SUFFIX);
    }

    public Path path() {
        return path;
    }

    /** Gives the folder up as it is, for another to adopt. */
    public void abandon() throws IOException {
        if (lock != null) {
            lock.close();
        }
        try {
            Files.deleteIfExists(lockFileOf(path));
        } catch (IOException e) {
            Files.write(lockFileOf(path), new byte[1], StandardOpenOption.WRITE);
            throw e;
        }
    }

    /** Deletes the folder and all that is in it. */
    @Override
    public void close() throws IOException {
        try {
            if (Files.exists(path)) {
                MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } finally {
            abandon();
        }
    }
}
