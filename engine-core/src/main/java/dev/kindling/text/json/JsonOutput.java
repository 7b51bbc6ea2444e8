package dev.kindling.text.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kindling.value.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** One task's generator, which writes each whole value to the sink that it is given then. */
final class JsonOutput {
    /** Writes one whole value. */
    @FunctionalInterface
    interface Content {
        void writeTo(JsonGenerator generator) throws IOException;
    }

    private final JsonOptions options;
    private final OutputStream stream = new OutputStream() {
        @Override
        public void write(int value) {
            sink.writeByte(value);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            sink.write(bytes, start, start + length);
        }
    };

    private ByteSink sink = new ByteSink();

    /** Null after a value that broke off, since the generator is then in the middle of it. */
    private @Nullable JsonGenerator idle;

    JsonOutput(JsonOptions options) {
        this.options = options;
    }

    void write(Content content, ByteSink out) throws IOException {
        JsonGenerator generator = idle != null ? idle : options.factory().createGenerator(stream);
        idle = null;
        sink = out;
        content.writeTo(generator);
        generator.flush();
        idle = generator;
    }

    /** Writes the parser's current value as JSON without blanks. */
    void copy(JsonParser parser, ByteSink out) throws IOException {
        write(generator -> generator.copyCurrentStructure(parser), out);
    }

    /** Like {@link #copy}, but a string is written without quotes or escapes. */
    void copyAsText(JsonParser parser, ByteSink out) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            out.write(parser.getText());
        } else {
            copy(parser, out);
        }
    }
}
