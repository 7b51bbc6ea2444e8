package dev.kindling.format.json;

import com.google.common.primitives.Longs;
import dev.kindling.function.Context;
import dev.kindling.text.ColumnParser;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.vector.BytesBuilder;
import dev.kindling.vector.BytesVector;
import dev.kindling.vector.LongBuilder;
import dev.kindling.vector.Micros;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values of a type that has no parts. A string also takes any other value, as its JSON text. */
final class ScalarColumn extends JsonColumn {
    private static final int MOST_DIGITS_OF_SECONDS = 11;

    private final ColumnParser parser;
    private final boolean takesNumbers;
    private final boolean takesTruth;

    ScalarColumn(Context context, DataType type, String path) {
        super(context, type, path);
        parser = new ColumnParser(type, context.times, '.');
        takesNumbers = type == SimpleType.STRING || type.isNumeric() || type == SimpleType.TIMESTAMP;
        takesTruth = type == SimpleType.STRING || type == SimpleType.BOOLEAN;
    }

    /** As {@link FlatMember#takes}. */
    int takes() {
        return FlatMember.STRINGS | (takesNumbers ? FlatMember.NUMBERS : 0) | (takesTruth ? FlatMember.TRUTHS : 0);
    }

    @Override
    VectorBuilder newBuilder(int capacity) {
        return new BytesBuilder(capacity);
    }

    @Override
    void read(VectorBuilder out) {
        byte first = json.peek();
        if (json.startsString(first)) {
            json.readString();
            appendString((BytesBuilder) out);
        } else if (first == '{' || first == '[' || first == 'n') {
            readNoScalar(first, (BytesBuilder) out);
        } else if (json.readBare() ? takesNumbers : takesTruth) {
            ((BytesBuilder) out).share(json.bytes, json.start, json.end);
        } else {
            rejectKind(json.start);
            out.appendNull();
        }
    }

    void appendString(BytesBuilder out) {
        if (!json.hasEscapes) {
            out.share(json.bytes, json.start, json.end);
            return;
        }
        context.scratch.setSize(0);
        if (json.unescape(context.scratch)) {
            shareScratch(json.start, out);
        } else {
            rejectSurrogate(json, context.batch, path);
            out.appendNull();
        }
    }

    private void readNoScalar(byte first, BytesBuilder out) {
        if (first == 'n' || type != SimpleType.STRING) {
            readOther(out);
            return;
        }
        int start = json.at;
        json.skipValue();
        context.scratch.setSize(0);
        json.copyCompact(start, context.scratch);
        shareScratch(start, out);
    }

    /** The new text is never longer than the one that it stands for, so it can take that one's place. */
    private void shareScratch(int start, BytesBuilder out) {
        context.input.edit();
        System.arraycopy(context.scratch.bytes(), 0, json.bytes, start, context.scratch.size());
        out.share(json.bytes, start, start + context.scratch.size());
    }

    @Override
    Vector parse(Vector gathered) {
        BytesVector texts = (BytesVector) gathered;
        Map<Integer, Long> instants = new HashMap<>();
        Vector values = parser.parse(texts, (row, problem) -> {
            Long seconds = type == SimpleType.TIMESTAMP ? secondsAt(texts, row) : null;
            if (seconds != null) {
                instants.put(row, seconds * Micros.PER_SECOND);
            } else {
                context.batch.rejectValue(texts.start(row), path, type, problem);
            }
        });
        return instants.isEmpty() ? values : withInstants(values, instants);
    }

    /** As in Spark, a bare whole number counts seconds since 1970. A longer one would be of milliseconds. */
    private static @Nullable Long secondsAt(BytesVector texts, int row) {
        byte before = texts.data()[texts.start(row) - 1];
        return before == '"' || before == '\'' || texts.end(row) - texts.start(row) > MOST_DIGITS_OF_SECONDS
                ? null
                : Longs.tryParse(texts.getString(row));
    }

    private static Vector withInstants(Vector values, Map<Integer, Long> instants) {
        LongBuilder all = new LongBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            Long instant = instants.get(row);
            if (instant == null) {
                all.append(values, row);
            } else {
                all.append(instant);
            }
        }
        return all.build();
    }
}
