package dev.kindling.format.file;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.error.KindlingException;
import dev.kindling.spill.OwnedFolder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Where one write to {@code out} is put together: {@code .out.staging/OWNER/new}. Its commit is a few renames under a
 * {@link Journal}, so that whoever comes next can undo one that was cut short.
 */
final class Staging implements AutoCloseable {
    private static final String SUFFIX = ".staging";
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    /** Decides on a commit's renames, while no other commit to the target can run. */
    @FunctionalInterface
    interface Plan {
        List<Journal.Move> moves() throws IOException;
    }

    private final Path target;
    private final OwnedFolder work;
    private final Journal journal;
    private final boolean renamesAtomically;

    /** {@code target} is as {@link #real} gives it. */
    Staging(Path target) throws IOException {
        this.target = target;
        work = createWork(areaOf(target));
        journal = new Journal(work.path());
        try {
            renamesAtomically = canRenameAtomically(work.path());
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Another write that ends may remove the empty area at any moment. */
    private static OwnedFolder createWork(Path area) throws IOException {
        for (int attempt = 1; ; attempt++) {
            OwnedFolder work = OwnedFolder.in(area, "");
            try {
                Files.createDirectories(area);
                if (Files.getFileAttributeView(area, PosixFileAttributeView.class) == null) {
                    work.create();
                } else {
                    work.create(PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x--x")));
                }
                return work;
            } catch (IOException e) {
                tidy(work);
                boolean raced = e instanceof NoSuchFileException || e instanceof FileAlreadyExistsException;
                if (!raced || attempt == 10) {
                    throw e;
                }
            }
        }
    }

    /** Some file systems accept the request and then move an empty folder, so this looks at what happened. */
    private static boolean canRenameAtomically(Path work) throws IOException {
        Path before = Files.createDirectory(work.resolve("probe"));
        Files.createFile(before.resolve("file"));
        try {
            return Files.exists(Files.move(before, work.resolve("probed"), StandardCopyOption.ATOMIC_MOVE)
                    .resolve("file"));
        } catch (AtomicMoveNotSupportedException | UnsupportedOperationException | DirectoryNotEmptyException e) {
            return false;
        }
    }

    /** The path with links followed, so that a commit replaces the data and not a link to it. */
    static Path real(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        if (Files.exists(absolute)) {
            return absolute.toRealPath();
        }
        if (Files.isSymbolicLink(absolute)) {
            return absolute.resolveSibling(Files.readSymbolicLink(absolute)).normalize();
        }
        Path parent = absolute.getParent();
        return parent == null
                ? absolute
                : real(parent).resolve(absolute.getFileName()).normalize();
    }

    private static Path areaOf(Path target) {
        KindlingException.require(
                target.getParent() != null, "The root folder cannot be written to. Name a folder within it.");
        return FileNames.resolve(requireNonNull(target.getParent()), "." + FileNames.of(target) + SUFFIX);
    }

    static Path targetOf(Path work) {
        Path area = requireNonNull(work.getParent());
        String name = FileNames.of(area);
        return FileNames.resolve(requireNonNull(area.getParent()), name.substring(1, name.length() - SUFFIX.length()));
    }

    /** Waits for a commit to {@code target} that is under way, and undoes one whose process has died. */
    static void settle(Path target) throws IOException {
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        while (target.getParent() != null && isBusy(areaOf(target), null, false)) {
            pause(target, deadline);
        }
    }

    /** Like {@link #settle}, and also deletes what dead writes had staged. */
    static void sweep(Path target) throws IOException {
        isBusy(areaOf(target), null, true);
        settle(target);
    }

    /** Whether a live write other than {@code own} is committing. */
    @CanIgnoreReturnValue
    private static boolean isBusy(Path area, @Nullable Path own, boolean sweeping) throws IOException {
        if (!Files.isDirectory(area)) {
            return false;
        }
        boolean busy = false;
        try {
            for (Path folder : FileNames.entries(area)) {
                Journal journal = new Journal(folder);
                if (!folder.equals(own) && Files.isDirectory(folder) && (sweeping || journal.exists())) {
                    Optional<OwnedFolder> dead = OwnedFolder.adopt(folder);
                    if (dead.isPresent()) {
                        discard(dead.get(), journal);
                    }
                    busy |= journal.exists();
                }
            }
        } catch (NoSuchFileException justEnded) {
            return true;
        }
        return busy;
    }

    private static void pause(Path target, Instant deadline) throws IOException {
        if (Instant.now().isAfter(deadline)) {
            throw new IOException("Another write has been committing to " + target + " for over a minute.");
        }
        try {
            Thread.sleep(ThreadLocalRandom.current().nextInt(1, 10));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for another write to " + target);
        }
    }

    /** Where the output is written, as a file or a folder. */
    Path output() {
        return work.path().resolve("new");
    }

    /** A place for what the commit replaces. */
    Path retired(int index) {
        return work.path().resolve("old-" + index);
    }

    boolean renamesAtomically() {
        return renamesAtomically;
    }

    /** Each writer opens its journal before it looks for another's, so no two go on at once. */
    void commit(Plan plan) throws IOException {
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        journal.open();
        while (isBusy(areaOf(target), work.path(), false)) {
            journal.delete();
            pause(target, deadline);
            journal.open();
        }
        journal.carryOut(plan.moves(), renamesAtomically);
    }

    /** Undoes a commit that did not end, and deletes all that is not in the target. */
    @Override
    public void close() throws IOException {
        discard(work, journal);
    }

    private static void discard(OwnedFolder work, Journal journal) throws IOException {
        try {
            journal.undo();
        } catch (IOException | RuntimeException | Error e) {
            work.abandon(); // It may hold the only copy of the earlier data.
            throw e;
        }
        tidy(work);
    }

    private static void tidy(OwnedFolder work) {
        try {
            work.close();
            Files.deleteIfExists(requireNonNull(work.path().getParent()));
        } catch (IOException inUse) {
            // The target is right either way, and the next write sweeps up.
            System.getLogger(Staging.class.getName()).log(System.Logger.Level.DEBUG, "Left " + work.path(), inUse);
        }
    }
}
