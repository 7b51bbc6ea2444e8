package dev.kindling.spill;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Locks on two files, which the system frees when a process dies. Closing any channel to a file frees all of a process's
 * locks on it, so the main file is opened only by the thread that holds the gate. The JVM's own table of locks keeps other
 * threads from that, whatever their class loader.
 */
record FolderLock(FileChannel gate, FileChannel main) implements Closeable {
    /** Null if another holds it, or the file system has no locks. */
    static @Nullable FolderLock tryAcquire(Path gateFile, Path mainFile) throws IOException {
        FileChannel gate = lock(gateFile);
        if (gate == null) {
            return null;
        }
        FileChannel main = null;
        try {
            main = lock(mainFile);
            return main == null ? null : new FolderLock(gate, main);
        } finally {
            if (main == null) {
                gate.close();
            }
        }
    }

    private static @Nullable FileChannel lock(Path file) throws IOException {
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.WRITE);
            if (channel.tryLock() != null && refusesSecondLock(channel)) {
                return channel;
            }
        } catch (OverlappingFileLockException | UnsupportedOperationException e) {
            System.getLogger(FolderLock.class.getName()).log(System.Logger.Level.DEBUG, "Could not lock " + file, e);
        } catch (IOException e) {
            if (channel == null) {
                throw e;
            }
            // A network file system may refuse all locks. Its folders then count as in use.
            SpillFile.noteLeft(file, e);
        }
        if (channel != null) {
            channel.close();
        }
        return null;
    }

    /** A file system in memory may grant every lock, which says nothing about its owner. */
    private static boolean refusesSecondLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() == null;
        } catch (OverlappingFileLockException e) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        try (gate) {
            main.close();
        }
    }
}
