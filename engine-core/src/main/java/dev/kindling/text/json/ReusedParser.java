package dev.kindling.text.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.kindling.value.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** One parser for many short texts, since making a parser takes longer than reading such a text. It belongs to one task. */
final class ReusedParser {
    private static final class Feed extends ByteArrayInputStream {
        Feed() {
            super(new byte[0]);
        }

        void set(Slice text) {
            buf = text.bytes();
            pos = text.start();
            count = text.end();
        }

        @Override
        @SuppressWarnings(
                "UnsynchronizedOverridesSynchronized") // One thread, and a lock would cost as much as the copy.
        public int read(byte[] into, int offset, int most) {
            int length = Math.min(most, count - pos);
            System.arraycopy(buf, pos, into, offset, length);
            pos += length;
            return length == 0 ? -1 : length;
        }
    }

    private final JsonFactory factory;
    private final Feed feed = new Feed();
    private final OutputStream discarded = OutputStream.nullOutputStream();
    private @Nullable JsonParser idle;

    ReusedParser(JsonFactory factory) {
        this.factory = factory;
    }

    JsonParser open(Slice text) throws IOException {
        feed.set(text);
        JsonParser parser = idle != null ? idle : factory.createParser(feed);
        idle = null;
        return parser;
    }

    /** Takes back a parser that met no error. Only one that has just closed its outermost array or object is fit for more. */
    void release(JsonParser parser) throws IOException {
        if (parser.currentToken() != null
                && parser.currentToken().isStructEnd()
                && parser.getParsingContext().inRoot()) {
            parser.releaseBuffered(discarded);
            idle = parser;
        } else {
            parser.close();
        }
    }
}
