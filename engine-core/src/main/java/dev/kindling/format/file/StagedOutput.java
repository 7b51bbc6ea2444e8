package dev.kindling.format.file;

import dev.kindling.config.PartitionOverwrite;
import dev.kindling.error.KindlingException;
import dev.kindling.source.Location;
import dev.kindling.source.WriteSpec;
import dev.kindling.tree.Trees;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file or folder that is written under another name, and takes its place by a save mode only when it is complete. */
public final class StagedOutput implements AutoCloseable {

    static final String SUCCESS = "_SUCCESS";

    private static final Pattern BOOKKEEPING = Pattern.compile("(?s)part-.*|_SUCCESS|_(common_)?metadata|"
            + PartitionColumns.TYPES_FILE + "|\\..*\\.crc|\\.DS_Store|Thumbs\\.db");

    private final Path target;
    private final WriteSpec.Mode mode;
    private final PartitionOverwrite others;
    private final List<String> extensions;
    private final Staging staging;

    private StagedOutput(Path target, WriteSpec.Mode mode, PartitionOverwrite others, List<String> extensions)
            throws IOException {
        this.target = target;
        this.mode = mode;
        this.others = others;
        this.extensions = extensions;
        checkTarget();
        staging = new Staging(target);
        if (mode == WriteSpec.Mode.OVERWRITE && Files.exists(target) && !staging.renamesAtomically()) {
            staging.close();
            throw new KindlingException(
                    "UNSUPPORTED_OVERWRITE",
                    "The file system of " + target
                            + " has no atomic rename, so a failed overwrite could lose the data there. Write to a new path.");
        }
    }

    /** A new folder. One that exists is refused. */
    public static StagedOutput newFolder(Location location) {
        StagedOutput output = begin(location, WriteSpec.Mode.ERROR_IF_EXISTS, PartitionOverwrite.REFUSE, List.of())
                .orElseThrow();
        try {
            Files.createDirectory(output.path());
        } catch (IOException e) {
            output.close();
            throw cannotWrite(output.target, e);
        }
        return output;
    }

    /** Empty where the mode says to leave what exists. {@code extensions} are those of files that may be overwritten. */
    static Optional<StagedOutput> begin(
            Location location, WriteSpec.Mode mode, PartitionOverwrite others, List<String> extensions) {
        try {
            Path target = Staging.real(location.path());
            Staging.sweep(target);
            return mode == WriteSpec.Mode.IGNORE && Files.exists(target)
                    ? Optional.empty()
                    : Optional.of(new StagedOutput(target, mode, others, extensions));
        } catch (IOException e) {
            throw cannotWrite(location.path(), e);
        }
    }

    /** Where to write. */
    public Path path() {
        return staging.output();
    }

    Path target() {
        return target;
    }

    private void checkTarget() throws IOException {
        if (!Files.exists(target)) {
            return;
        }
        if (mode == WriteSpec.Mode.ERROR_IF_EXISTS) {
            throw new KindlingException(
                    "PATH_ALREADY_EXISTS",
                    target + " exists already. Write somewhere else, or use the mode \"overwrite\" or \"append\".");
        }
        if (!Files.isDirectory(target) && !Files.isRegularFile(target)) {
            throw new KindlingException("NOT_A_FILE", target + " is a pipe or a device. Write to a file or a folder.");
        }
        if (mode == WriteSpec.Mode.OVERWRITE && Files.isDirectory(target)) {
            checkHoldsOnlyData(target);
        }
    }

    private void checkHoldsOnlyData(Path folder) throws IOException {
        for (Path entry : FileNames.entries(folder)) {
            if (isPartition(entry)) {
                checkHoldsOnlyData(entry);
            } else if (Files.isDirectory(entry) || !isData(entry.getFileName().toString(), extensions)) {
                throw wouldDeleteOther(target, entry);
            }
        }
    }

    /** Whether an overwrite in a format with these extensions may delete a file of this name. */
    public static boolean isData(String name, List<String> extensions) {
        String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|zstd?)$", "");
        return BOOKKEEPING.matcher(name).matches()
                || extensions.stream().anyMatch(extension -> plain.endsWith("." + extension));
    }

    private static boolean isPartition(Path entry) {
        return PartitionNames.isPartition(entry) && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
    }

    public void commit() {
        commit(() -> {});
    }

    /** {@code check} runs while no other write can change the target, and may refuse. */
    void commit(Runnable check) {
        try {
            if (Files.isDirectory(path())) {
                Files.createFile(path().resolve(SUCCESS));
            }
            if (mode == WriteSpec.Mode.OVERWRITE && Files.exists(target)) {
                forceToDisk();
            }
            staging.commit(() -> {
                checkTarget();
                check.run();
                List<Journal.Move> moves = new ArrayList<>();
                plan(moves);
                return moves;
            });
        } catch (IOException e) {
            throw cannotWrite(target, e);
        }
    }

    /** The earlier data is about to be deleted, so a power cut must not find the new data only in memory. */
    private void forceToDisk() throws IOException {
        try (Stream<Path> files = Files.walk(path())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (SeekableByteChannel channel = Files.newByteChannel(file, StandardOpenOption.WRITE)) {
                    if (channel instanceof FileChannel onDisk) {
                        onDisk.force(false);
                    }
                }
            }
        }
    }

    private void plan(List<Journal.Move> moves) throws IOException {
        if (!Files.exists(target) || mode == WriteSpec.Mode.APPEND) {
            add(path(), target, moves);
        } else if (mode == WriteSpec.Mode.OVERWRITE && others == PartitionOverwrite.DYNAMIC) {
            replacePartitions(path(), target, moves);
        } else if (mode == WriteSpec.Mode.OVERWRITE) {
            if (others == PartitionOverwrite.REFUSE && Files.isDirectory(target)) {
                checkReplacesAll(path(), target);
            }
            replace(path(), target, moves);
        }
    }

    /** Data files have names of their own, so only bookkeeping can exist already. */
    private void add(Path from, Path to, List<Journal.Move> moves) throws IOException {
        if (Files.isDirectory(from) && (Files.exists(to) || !staging.renamesAtomically())) {
            for (Path entry : FileNames.entries(from)) {
                add(entry, PartitionNames.resolve(to, FileNames.of(entry)), moves);
            }
        } else if (!Files.exists(to)) {
            moves.add(new Journal.Move(from, to));
        } else if (!FileNames.isHidden(from)) {
            throw new FileAlreadyExistsException(to.toString());
        }
    }

    private void replace(Path from, Path to, List<Journal.Move> moves) throws IOException {
        if (Files.isDirectory(from) == Files.isDirectory(to)
                && Files.getFileAttributeView(to, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(from, Files.getPosixFilePermissions(to));
        }
        moves.add(new Journal.Move(to, staging.retired(moves.size())));
        moves.add(new Journal.Move(from, to));
    }

    private void replacePartitions(Path from, Path to, List<Journal.Move> moves) throws IOException {
        for (Path entry : FileNames.entries(from)) {
            Path counterpart = PartitionNames.resolve(to, FileNames.of(entry));
            if (!isPartition(entry) || !Files.exists(counterpart)) {
                add(entry, counterpart, moves);
            } else if (FileNames.entries(entry).stream().anyMatch(StagedOutput::isPartition)) {
                replacePartitions(entry, counterpart, moves);
            } else {
                replace(entry, counterpart, moves);
            }
        }
    }

    private void checkReplacesAll(Path from, Path to) throws IOException {
        for (Path partition : Trees.filter(FileNames.entries(to), StagedOutput::isPartition)) {
            Path counterpart = from.resolve(partition.getFileName());
            if (!Files.exists(counterpart)) {
                throw wouldDeletePartition(target, String.join("/", FileNames.between(target, partition)));
            }
            checkReplacesAll(counterpart, partition);
        }
    }

    /** Removes what was written, unless it has been committed. */
    @Override
    public void close() {
        try {
            staging.close();
        } catch (IOException e) {
            throw cannotWrite(target, e);
        }
    }

    /** The error for an entry that is not data. The paths may be of any file system's class. */
    public static KindlingException wouldDeleteOther(Object target, Object entry) {
        return new KindlingException(
                "UNSUPPORTED_OVERWRITE",
                "Overwriting " + target + " would delete " + entry
                        + ", which is not one of its data files. Move that away, or write to a folder of its own.");
    }

    /** The error for a partition that an overwrite does not replace. */
    public static KindlingException wouldDeletePartition(Object target, String partition) {
        return new KindlingException(
                "UNSUPPORTED_OVERWRITE",
                "Overwriting " + target + " would delete the partition "
                        + partition
                        + ", for which this write has no rows. Set the option "
                        + "`partitionOverwriteMode` to `dynamic` to keep such partitions, or to `static` to delete them.");
    }

    static KindlingException cannotWrite(Path target, IOException cause) {
        return new KindlingException("TASK_WRITE_FAILED", "Could not write " + target + ": " + cause, cause);
    }
}
