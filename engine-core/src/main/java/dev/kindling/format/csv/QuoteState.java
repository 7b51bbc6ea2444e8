package dev.kindling.format.csv;

import dev.kindling.format.text.TextFile;
import dev.kindling.format.text.TextInput;
import dev.kindling.value.Words;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;

/**
 * Tells whether a place in a file lies within quotes, by reading backwards from it.
 *
 * <p>An even run of quotes changes nothing. An odd run where a field could begin opens a field or closes one. An odd
 * run anywhere else either closes a field or is a stray quote in an unquoted one, so what follows it is outside quotes
 * whatever came before, and the search can stop. It also stops after more text without a quote than a record may have.
 */
final class QuoteState {
    private static final int BLOCK_BYTES = 64 << 10;

    private final byte quote;
    private final byte separator;
    private boolean isInside;
    private boolean isOddRun;
    private boolean passedBlank;
    private long lastQuote;

    private QuoteState(byte quote, byte separator, long offset) {
        this.quote = quote;
        this.separator = separator;
        lastQuote = offset;
    }

    /** {@code offset} follows a line break, and {@code dataStart} is where the first record begins. */
    static boolean isInside(TextFile file, long dataStart, long offset, byte quote, byte separator, int longestRecord) {
        QuoteState state = new QuoteState(quote, separator, offset);
        ByteBuffer block = ByteBuffer.allocate((int) Math.min(BLOCK_BYTES, offset - dataStart));
        try (SeekableByteChannel channel = Files.newByteChannel(file.data().path())) {
            for (long end = offset; end > dataStart; end -= block.limit()) {
                block.clear().limit((int) Math.min(BLOCK_BYTES, end - dataStart));
                long start = end - block.limit();
                channel.position(start);
                while (block.hasRemaining()) {
                    if (channel.read(block) < 0) {
                        throw new EOFException("it became shorter while it was being read");
                    }
                }
                if (state.settles(block.array(), block.limit(), start) || state.lastQuote - start > longestRecord) {
                    return state.isInside;
                }
            }
        } catch (IOException e) {
            throw file.cannotRead(e);
        }
        return state.isInside ^ state.isOddRun;
    }

    private boolean settles(byte[] bytes, int length, long offset) {
        int at = length;
        while (at > 0) {
            if (!isOddRun) {
                at = skipPlainWords(bytes, at);
                if (at == 0) {
                    break;
                }
            }
            byte found = bytes[--at];
            if (found == quote && !passedBlank) {
                isOddRun = !isOddRun;
                lastQuote = offset + at;
            } else if (isOddRun && (found == separator || TextInput.isLineBreak(found))) {
                isInside = !isInside;
                isOddRun = false;
                passedBlank = false;
            } else if (isOddRun && CsvOptions.isBlank(found)) {
                passedBlank = true;
            } else if (isOddRun) {
                return true;
            }
        }
        return false;
    }

    private int skipPlainWords(byte[] bytes, int from) {
        int at = from;
        while (at >= Long.BYTES && Words.matches(Words.get(bytes, at - Long.BYTES), quote) == 0) {
            at -= Long.BYTES;
        }
        return at;
    }
}
