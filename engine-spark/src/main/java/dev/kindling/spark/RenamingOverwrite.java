package dev.kindling.spark;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.kindling.config.PartitionOverwrite;
import dev.kindling.format.file.StagedOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Replaces a folder on a Hadoop file system whose renames are atomic. The new data is written beside it and takes its
 * place only when it is complete, under the guards of a local overwrite.
 */
final class RenamingOverwrite {
    private static final ImmutableSet<String> RENAME_ATOMICALLY =
            ImmutableSet.of("hdfs", "viewfs", "webhdfs", "swebhdfs", "ofs");

    private record Move(Path from, Path to) {}

    private final FileSystem system;
    private final Path target;
    private final Path work;
    private final List<Move> moves = new ArrayList<>();

    RenamingOverwrite(FileSystem system, Path target) {
        this.system = system;
        this.target = target;
        work = new Path(target.getParent(), ".kindling-" + UUID.randomUUID());
    }

    static boolean isPossibleAt(Path target) {
        return RENAME_ATOMICALLY.contains(target.toUri().getScheme()) && !target.isRoot();
    }

    /** {@code write} makes a new folder at the path that it is given. */
    void run(List<String> extensions, PartitionOverwrite others, Consumer<String> write) throws IOException {
        checkHoldsOnlyData(target, extensions);
        Path staged = new Path(work, "new");
        boolean holdsEarlierData = false;
        try {
            write.accept(staged.toString());
            if (others == PartitionOverwrite.DYNAMIC) {
                replacePartitions(staged, target);
            } else {
                if (others == PartitionOverwrite.REFUSE) {
                    checkReplacesAll(staged, target);
                }
                replace(staged, target);
            }
            holdsEarlierData = true;
            int done = 0;
            while (done < moves.size()
                    && system.rename(moves.get(done).from(), moves.get(done).to())) {
                done++;
            }
            boolean failed = done < moves.size();
            holdsEarlierData = failed && !undo(moves.subList(0, done));
            if (failed) {
                throw new IOException(
                        "A rename failed." + (holdsEarlierData ? " The earlier data is in " + work + "." : ""));
            }
        } finally {
            if (!holdsEarlierData) {
                system.delete(work, true);
            }
        }
    }

    private boolean undo(List<Move> made) throws IOException {
        for (Move move : Lists.reverse(made)) {
            if (!system.rename(move.to(), move.from())) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPartition(FileStatus entry) {
        return entry.isDirectory() && entry.getPath().getName().indexOf('=') > 0;
    }

    private List<Path> partitionsIn(Path folder) throws IOException {
        return Arrays.stream(system.listStatus(folder))
                .filter(RenamingOverwrite::isPartition)
                .map(FileStatus::getPath)
                .toList();
    }

    private static Path counterpart(Path partition, Path folder) {
        return folder.suffix("/" + partition.getName());
    }

    private void checkHoldsOnlyData(Path folder, List<String> extensions) throws IOException {
        for (FileStatus entry : system.listStatus(folder)) {
            if (isPartition(entry)) {
                checkHoldsOnlyData(entry.getPath(), extensions);
            } else if (entry.isDirectory()
                    || !StagedOutput.isData(entry.getPath().getName(), extensions)) {
                throw StagedOutput.wouldDeleteOther(target, entry.getPath());
            }
        }
    }

    private void checkReplacesAll(Path from, Path to) throws IOException {
        for (Path partition : partitionsIn(to)) {
            if (!system.exists(counterpart(partition, from))) {
                throw StagedOutput.wouldDeletePartition(
                        target, partition.toString().substring(target.toString().length() + 1));
            }
            checkReplacesAll(counterpart(partition, from), partition);
        }
    }

    private void replacePartitions(Path from, Path to) throws IOException {
        for (Path partition : partitionsIn(from)) {
            Path earlier = counterpart(partition, to);
            if (!system.exists(earlier)) {
                moves.add(new Move(partition, earlier));
            } else if (partitionsIn(partition).isEmpty()) {
                replace(partition, earlier);
            } else {
                replacePartitions(partition, earlier);
            }
        }
    }

    private void replace(Path from, Path to) {
        moves.add(new Move(to, new Path(work, "old-" + moves.size())));
        moves.add(new Move(from, to));
    }
}
