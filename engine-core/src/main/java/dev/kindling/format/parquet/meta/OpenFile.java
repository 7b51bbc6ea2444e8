package dev.kindling.format.parquet.meta;

import dev.kindling.error.BadValue;
import dev.kindling.error.KindlingException;
import dev.kindling.format.parquet.encoding.Damage;
import dev.kindling.source.DataFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import shaded.parquet.org.apache.thrift.TBase;

/** A file that one thread reads at any position. */
public final class OpenFile implements AutoCloseable {
    /** The JDK reads through a native buffer as large as the request, and keeps it for the thread's life. */
    private static final int LARGEST_READ = 1 << 17;

    private static final int LARGEST_STRUCTURE = 1 << 30;
    private final DataFile file;
    private final SeekableByteChannel channel;

    public OpenFile(DataFile file) {
        this.file = file;
        try {
            channel = Files.newByteChannel(file.path());
        } catch (IOException e) {
            throw DataFile.cannotRead(file.path(), e);
        }
    }

    public long size() {
        return file.size();
    }

    public void checkHolds(long position, long length) {
        Damage.check(position >= 0 && length >= 0 && length <= file.size() - position, "it points past its own end");
    }

    public void read(long position, byte[] into, int length) {
        checkHolds(position, length);
        try {
            channel.position(position);
            for (int done = 0; done < length; ) {
                int count = channel.read(ByteBuffer.wrap(into, done, Math.min(LARGEST_READ, length - done)));
                Damage.check(count >= 0, "it ends early");
                done += count;
            }
        } catch (IOException e) {
            throw DataFile.cannotRead(file.path(), e);
        }
    }
    /** Fills a structure from bytes of a known length. {@code name} is what an error calls it. */
    public <T extends TBase<?, ?>> T read(T structure, long position, int length, String name) {
        checkHolds(position, length);
        Damage.check(length <= LARGEST_STRUCTURE, name + " is larger than 1 GB");
        byte[] bytes = new byte[length];
        read(position, bytes, length);
        Damage.check(Thrift.read(structure, bytes, length) >= 0, name + " cannot be parsed");
        return structure;
    }
    /** The error for users. A file that was replaced meanwhile only looks damaged, so that is ruled out first. */
    public KindlingException failure(BadValue cause, String part) {
        file.checkUnchanged();
        return cause.in(part + file.path());
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw DataFile.cannotRead(file.path(), e);
        }
    }
}
