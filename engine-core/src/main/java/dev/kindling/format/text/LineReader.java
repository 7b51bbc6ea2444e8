package dev.kindling.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import com.google.common.io.CharSource;
import dev.kindling.error.KindlingException;
import dev.kindling.source.DataFile;
import dev.kindling.source.FileRange;
import dev.kindling.value.Words;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.BytesVector;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines that start within one range of a file. LF, CRLF and CR all end a line, and a byte order mark is
 * dropped. Each batch is a set of ranges of the chunk that was read, so no line is copied.
 */
final class LineReader implements BatchSource {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int LONGEST_LINE = 1 << 30;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final FileRange range;
    private final Charset charset;
    private final int width;
    private final int batchRows;
    private @Nullable InputStream in;
    private byte[] chunk = new byte[0];
    private int position;
    private int limit;
    private boolean exhausted;

    /** The place in the file of the chunk's first byte. */
    private long chunkOffset;

    LineReader(FileRange range, Charset charset, int width, int batchRows) {
        this.range = range;
        this.charset = charset;
        this.width = width;
        this.batchRows = batchRows;
    }

    @Override
    public @Nullable Batch next() {
        try {
            if (in == null) {
                open();
            }
            return read();
        } catch (CharacterCodingException e) {
            throw notInCharset("");
        } catch (IOException e) {
            throw DataFile.cannotRead(range.file().path(), e);
        }
    }

    private void open() throws IOException {
        if (!charset.equals(UTF_8)) {
            in = new CharSource() {
                @Override
                public Reader openStream() throws IOException {
                    return Files.newBufferedReader(range.file().path(), charset);
                }
            }.asByteSource(UTF_8).openStream();
        } else {
            SeekableByteChannel channel = Files.newByteChannel(range.file().path());
            in = Channels.newInputStream(channel);
            // The line that holds the byte before the range is the previous range's, even if that byte ends it.
            chunkOffset = Math.max(0, range.start() - 1);
            in.skipNBytes(chunkOffset);
        }
        refill();
        if (range.start() > 0) {
            int end = lineEnd();
            for (; end < 0; end = lineEnd()) {
                position = Math.max(position, limit - 1);
                refill();
            }
            position = after(end);
        }
    }

    private @Nullable Batch read() throws IOException {
        int[] starts = new int[Math.min(batchRows, limit + 1)];
        int[] ends = new int[starts.length];
        int count = 0;
        while (count < starts.length && isInRange() && (position < limit || !exhausted)) {
            int end = lineEnd();
            if (end >= 0) {
                starts[count] = chunkOffset + position == 0 && hasByteOrderMark() ? BYTE_ORDER_MARK.length : position;
                position = after(end);
                ends[count] = end;
                count += starts[count] < limit ? 1 : 0;
            } else if (count == 0) {
                refill();
            } else {
                break;
            }
        }
        if (count == 0) {
            range.file().checkUnchanged();
            return null;
        }
        checkWellFormed(starts, ends, count);
        return new Batch(Collections.nCopies(width, new BytesVector(chunk, starts, ends, count, null)), count);
    }

    private boolean isInRange() {
        return !charset.equals(UTF_8) || chunkOffset + position < range.end();
    }

    private boolean hasByteOrderMark() {
        return limit >= BYTE_ORDER_MARK.length
                && Arrays.equals(chunk, 0, BYTE_ORDER_MARK.length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
    }

    /** Where the line at {@link #position} ends, or -1 if more must be read to know. */
    private int lineEnd() {
        for (int at = position; at < limit; at += Long.BYTES) {
            long word = Words.get(chunk, at);
            long marks = Words.matches(word, (byte) '\n') | Words.matches(word, (byte) '\r');
            if (marks != 0) {
                int end = at + Words.firstMarked(marks);
                return end + 1 < limit || exhausted ? end : -1;
            }
        }
        return exhausted ? limit : -1;
    }

    private int after(int lineEnd) {
        return Math.min(limit, lineEnd + (chunk[lineEnd] == '\r' && chunk[lineEnd + 1] == '\n' ? 2 : 1));
    }

    /** Starts a new chunk, since batches still point into the old one. It has zeros after its end for word reads. */
    private void refill() throws IOException {
        int kept = limit - position;
        if (kept >= LONGEST_LINE) {
            throw new KindlingException("VALUE_TOO_LARGE", range.file().path() + " has a line of more than 1 GB.");
        }
        int capacity = (int) Math.min(
                LONGEST_LINE,
                Math.max(2L * kept, Math.min(CHUNK_BYTES, range.file().size() + 4)));
        byte[] fresh = new byte[capacity + Long.BYTES];
        System.arraycopy(chunk, position, fresh, 0, kept);
        limit = kept + requireNonNull(in).readNBytes(fresh, kept, capacity - kept);
        exhausted = limit < capacity;
        chunkOffset += position;
        position = 0;
        chunk = fresh;
    }

    private void checkWellFormed(int[] starts, int[] ends, int count) {
        if (Words.isAscii(chunk, starts[0], ends[count - 1])) {
            return;
        }
        for (int line = 0; line < count; line++) {
            if (!Words.isAscii(chunk, starts[line], ends[line])
                    && !Utf8.isWellFormed(chunk, starts[line], ends[line] - starts[line])) {
                throw notInCharset(" (see the line that starts at byte " + (chunkOffset + starts[line]) + ")");
            }
        }
    }

    private KindlingException notInCharset(String where) {
        return new KindlingException(
                "MALFORMED_CHARACTER_CODING",
                range.file().path() + " is not " + charset + " text" + where
                        + ". Save it as UTF-8, or give the reader's option `encoding`, such as windows-1252 or UTF-16.");
    }

    @Override
    public void close() {
        try {
            if (in != null) {
                in.close();
            }
        } catch (IOException e) {
            throw DataFile.cannotRead(range.file().path(), e);
        }
    }
}
