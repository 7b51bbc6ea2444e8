package dev.kindling.format.file;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * The renames of one commit, saved before the first is made and deleted after the last. While it exists, the commit can
 * be undone by whoever finds it. Paths are kept relative to the target's parent, which may be mounted elsewhere by then.
 */
final class Journal {
    record Move(Path from, Path to) {}

    private final Path file;
    private final Path root;

    /** {@code work} is a write's own folder, within the hidden one beside its target. */
    Journal(Path work) {
        file = work.resolve("journal");
        root = requireNonNull(requireNonNull(work.getParent()).getParent());
    }

    boolean exists() {
        return Files.exists(file);
    }

    /** Says that a commit is about to be planned. */
    void open() throws IOException {
        Files.createFile(file);
    }

    void delete() throws IOException {
        Files.deleteIfExists(file);
    }

    /** Makes the moves, and closes the journal. */
    void carryOut(List<Move> moves, boolean atomically) throws IOException {
        record(moves);
        for (Move move : moves) {
            Files.createDirectories(requireNonNull(move.to().getParent()));
            if (atomically) {
                Files.move(move.from(), move.to(), StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.move(move.from(), move.to());
            }
        }
        delete();
    }

    /** One unbuffered write can only be cut short. A buffer would be flushed again on closing, after the part that got through. */
    void record(List<Move> moves) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(moves.size());
            for (Move move : moves) {
                out.writeUTF(String.join("/", FileNames.between(root, move.from())));
                out.writeUTF(String.join("/", FileNames.between(root, move.to())));
            }
        }
        Files.write(file, bytes.toByteArray());
    }

    /** Takes back the moves that were made, the last first. Being stopped part way does no harm. */
    void undo() throws IOException {
        if (Files.notExists(file)) {
            return;
        }
        for (Move move : Lists.reverse(read())) {
            if (Files.exists(move.to(), LinkOption.NOFOLLOW_LINKS)
                    && !Files.exists(move.from(), LinkOption.NOFOLLOW_LINKS)) {
                Files.move(move.to(), move.from());
            }
        }
        delete();
    }

    private List<Move> read() throws IOException {
        List<Move> moves = new ArrayList<>();
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)))) {
            for (int left = in.readInt(); left > 0; left--) {
                moves.add(new Move(resolve(in.readUTF()), resolve(in.readUTF())));
            }
            return moves;
        } catch (EOFException unfinished) {
            return List.of(); // No move is made before the journal is whole.
        }
    }

    /** A journal that names anything but its own target and folder was not written by a commit. */
    private Path resolve(String relative) throws IOException {
        Path path = root;
        for (String name : Splitter.on('/').split(relative)) {
            path = FileNames.resolve(path, name);
        }
        Path work = requireNonNull(file.getParent());
        Path normal = path.normalize();
        if (!normal.startsWith(work) && !normal.startsWith(Staging.targetOf(work))) {
            throw new IOException(file + " names a path outside its target: " + relative);
        }
        return normal;
    }
}
