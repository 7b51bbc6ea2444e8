package dev.kindling.format.file;

import static java.util.Objects.requireNonNull;

import dev.kindling.error.KindlingException;
import dev.kindling.source.DataFile;
import dev.kindling.source.Location;
import dev.kindling.source.Options;
import dev.kindling.tree.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files of a read, as they were at one moment between commits. */
public final class Listing {
    public static final List<String> OPTIONS = List.of("pathGlobFilter", "recursiveFileLookup", "basePath");

    /** A link to a folder above itself would otherwise be followed without end. */
    private static final int DEEPEST = 100;

    /** A folder that never stops changing is read as the last of this many walks found it. */
    private static final int MOST_WALKS = 20;

    /** A file, and the names of the partition folders between {@code base} and it. */
    record Entry(DataFile file, Path base, List<String> partitions) {}

    private final boolean recursive;
    private final Optional<String> nameGlob;
    private final Optional<Path> basePath;
    private final List<Entry> entries = new ArrayList<>();

    private Listing(Options options) {
        recursive = options.flag("recursiveFileLookup", false);
        nameGlob = options.get("pathGlobFilter", text -> text);
        basePath = options.get(
                "basePath", text -> Location.of(text).path().toAbsolutePath().normalize());
    }

    /** A commit that begins and ends during a walk leaves no journal to see, so folders are walked until two walks agree. */
    static List<Entry> of(List<Location> locations, Options options) {
        KindlingException.require(!locations.isEmpty(), "There is no path to read.");
        List<Entry> all = new ArrayList<>();
        for (Location location : locations) {
            Path path = location.path().toAbsolutePath();
            try {
                Optional<List<Entry>> previous;
                Optional<List<Entry>> current = walk(path, options);
                int walks = 1;
                do {
                    previous = current;
                    current = walk(path, options);
                } while (!current.map(Listing::paths).equals(previous.map(Listing::paths)) && ++walks < MOST_WALKS);
                all.addAll(current.orElseThrow(
                        () -> new KindlingException("PATH_NOT_FOUND", "There is no file or folder " + path + ".")));
            } catch (IOException e) {
                // A pipe may have no real path, which would be reported as a file that has gone.
                boolean isPipe = Files.exists(path) && !Files.isDirectory(path) && !Files.isRegularFile(path);
                throw isPipe ? DataFile.notAFile(path) : DataFile.cannotRead(path, e);
            }
        }
        return all;
    }

    private static List<Path> paths(List<Entry> entries) {
        return Trees.map(entries, entry -> entry.file().path());
    }

    private static Optional<List<Entry>> walk(Path path, Options options) throws IOException {
        settleAround(Globs.fixedPart(path));
        Listing listing = new Listing(options);
        try {
            List<Path> roots = Globs.expand(path);
            for (Path root : roots) {
                listing.add(root, listing.baseOf(root), 0);
            }
            return roots.isEmpty() ? Optional.empty() : Optional.of(listing.entries);
        } catch (NoSuchFileException replacedMeanwhile) {
            return Optional.empty();
        }
    }

    /** The target of a write may be the path itself, or the table that it is a file or a partition of. */
    private static void settleAround(Path path) throws IOException {
        Path step = Staging.real(path);
        Staging.settle(step);
        for (step = step.getParent(); step != null; step = PartitionNames.isPartition(step) ? step.getParent() : null) {
            Staging.settle(step);
        }
    }

    private Path baseOf(Path root) {
        if (basePath.isEmpty()) {
            return Files.isDirectory(root) ? root : requireNonNull(root.getParent());
        }
        KindlingException.require(
                root.normalize().startsWith(basePath.get()),
                root + " is not within the basePath " + basePath.get() + ".");
        return basePath.get();
    }

    private void add(Path path, Path base, int depth) throws IOException {
        if (!Files.isDirectory(path)) {
            if (nameGlob.isEmpty() || Globs.matcher(path, nameGlob.get()).matches(path.getFileName())) {
                List<String> folders = recursive
                        ? List.of()
                        : FileNames.between(
                                base.normalize(),
                                requireNonNull(path.normalize().getParent()));
                entries.add(new Entry(DataFile.of(path), base, Trees.filter(folders, name -> name.indexOf('=') > 0)));
            }
            return;
        }
        if (depth > DEEPEST) {
            throw new KindlingException(
                    "NOT_A_FILE",
                    base + " has folders more than " + DEEPEST + " deep. A link may lead back to itself.");
        }
        if (depth > 0 && !recursive && !PartitionNames.isPartition(path)) {
            throw new KindlingException(
                    "NOT_A_FILE",
                    path
                            + " is a folder within a folder, and not a partition. Name it as a path of its own, or set the option `recursiveFileLookup`.");
        }
        for (Path entry : FileNames.entries(path)) {
            if (!FileNames.isHidden(entry)) {
                add(entry, base, depth + 1);
            }
        }
    }
}
