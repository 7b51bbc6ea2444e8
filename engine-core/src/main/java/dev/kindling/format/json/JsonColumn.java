package dev.kindling.format.json;

import dev.kindling.error.BadValue;
import dev.kindling.format.text.RecordBatch;
import dev.kindling.format.text.TextInput;
import dev.kindling.memory.Reservation;
import dev.kindling.text.TimeFormats;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.MapType;
import dev.kindling.types.StructType;
import dev.kindling.value.ByteSink;
import dev.kindling.vector.BytesBuilder;
import dev.kindling.vector.BytesVector;
import dev.kindling.vector.ListBuilder;
import dev.kindling.vector.ListVector;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.StructBuilder;
import dev.kindling.vector.StructVector;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads the values at one place in the records. Scalars are gathered as ranges of the chunk, and a whole vector of them
 * is parsed when the batch ends. A value that does not fit becomes null, and makes its record malformed.
 */
abstract class JsonColumn {
    /** What the columns of one reader share. */
    static final class Context {
        final JsonScanner json;
        final RecordBatch batch;
        final TextInput input;
        final TimeFormats times;
        final ByteSink scratch = new ByteSink();
        final Reservation memory;

        /** The values of the batch, nulls included, which may far outnumber its bytes where keys are left out. */
        long cells;

        Context(JsonRecords records, TimeFormats times, Reservation memory) {
            json = records.scanner();
            batch = records.batch();
            input = records.input();
            this.times = times;
            this.memory = memory;
        }

        void count(int more) {
            cells += more;
            if ((cells - more) >> 16 != cells >> 16) {
                memory.resize(24 * cells);
            }
        }
    }

    final Context context;
    final JsonScanner json;
    final DataType type;
    final String path;

    JsonColumn(Context context, DataType type, String path) {
        this.context = context;
        this.type = type;
        this.path = path;
        json = context.json;
    }

    static JsonColumn of(Context context, DataType type, String path) {
        if (type instanceof StructType struct) {
            return new StructColumn(context, struct, path, List.of());
        } else if (type instanceof MapType map) {
            return new Entries(context, map, path);
        }
        return type instanceof ArrayType array
                ? new Elements(context, array, path)
                : new ScalarColumn(context, type, path);
    }

    static String pathOf(String parent, String name) {
        return parent.isEmpty() ? name : parent + "." + name;
    }

    static void rejectRepeat(int at, RecordBatch batch, String path) {
        batch.rejectCurrent(at, path, "the object has this key twice", "");
    }

    static void rejectSurrogate(JsonScanner json, RecordBatch batch, String path) {
        batch.rejectCurrent(
                json.start, path, batch.excerpt(json.start, json.end) + " has half of a surrogate pair", "");
    }

    abstract VectorBuilder newBuilder(int capacity);

    /** Appends the value at the cursor. */
    abstract void read(VectorBuilder out);

    /** The typed values of what was gathered. */
    abstract Vector parse(Vector gathered);

    /** The number of vectors that a null of this column fills. */
    int width() {
        return 1;
    }

    /** Appends null for the value at the cursor, which is null or of the wrong kind. */
    final void readOther(VectorBuilder out) {
        if (!json.passNull()) {
            int start = json.at;
            json.skipValue();
            rejectKind(start);
        }
        out.appendNull();
    }

    final void rejectKind(int start) {
        context.batch.rejectCurrent(
                start, path, context.batch.excerpt(start, json.at) + " is no value of the type " + type.sql(), "");
    }

    /** Arrays. */
    static final class Elements extends JsonColumn {
        private final JsonColumn element;

        Elements(Context context, ArrayType type, String path) {
            super(context, type, path);
            element = of(context, type.elementType(), path);
        }

        @Override
        VectorBuilder newBuilder(int capacity) {
            return new ListBuilder(element.newBuilder(1), capacity);
        }

        @Override
        void read(VectorBuilder out) {
            if (json.peek() != '[') {
                readOther(out);
                return;
            }
            ListBuilder lists = (ListBuilder) out;
            for (boolean more = json.enter(']'); more; more = json.hasMore(']')) {
                context.count(element.width());
                element.read(lists.elements());
            }
            lists.endList();
        }

        @Override
        Vector parse(Vector gathered) {
            ListVector lists = (ListVector) gathered;
            return lists.withElements(element.parse(lists.elements()));
        }
    }

    /** Objects as maps. */
    static final class Entries extends JsonColumn {
        private final ScalarColumn key;
        private final JsonColumn value;

        Entries(Context context, MapType type, String path) {
            super(context, type, path);
            key = new ScalarColumn(context, type.keyType(), path);
            value = of(context, type.valueType(), path);
        }

        @Override
        VectorBuilder newBuilder(int capacity) {
            return new ListBuilder(new StructBuilder(List.of(key.newBuilder(1), value.newBuilder(1)), 1), capacity);
        }

        @Override
        void read(VectorBuilder out) {
            if (json.peek() != '{') {
                readOther(out);
                return;
            }
            StructBuilder entries = (StructBuilder) ((ListBuilder) out).elements();
            for (boolean more = json.enter('}'); more; more = json.hasMore('}')) {
                context.count(1 + value.width());
                json.readKey();
                key.appendString((BytesBuilder) entries.field(0));
                json.passColon();
                value.read(entries.field(1));
                entries.endStruct();
            }
            ((ListBuilder) out).endList();
        }

        @Override
        Vector parse(Vector gathered) {
            ListVector maps = (ListVector) gathered;
            StructVector entries = (StructVector) maps.elements();
            BytesVector texts = (BytesVector) entries.field(0);
            Vector keys = key.parse(texts);
            long[] broken = Nulls.allocate(maps.size());
            for (int row = 0; row < maps.size(); row++) {
                if (!hasSoundKeys(texts, keys, maps.start(row), maps.end(row))) {
                    Nulls.set(broken, row);
                }
            }
            return maps.withElements(
                            new StructVector(List.of(keys, value.parse(entries.field(1))), entries.size(), null))
                    .withNulls(Nulls.or(maps.nulls(), Nulls.unlessEmpty(broken)));
        }

        private boolean hasSoundKeys(BytesVector texts, Vector keys, int from, int to) {
            Set<ByteBuffer> seen = new HashSet<>();
            for (int at = from; at < to; at++) {
                if (texts.isNull(at)) {
                    return false;
                } else if (keys.isNull(at)
                        || !seen.add(ByteBuffer.wrap(texts.data(), texts.start(at), texts.end(at) - texts.start(at)))) {
                    String reason = "the key " + context.batch.excerpt(texts.start(at), texts.end(at))
                            + (keys.isNull(at) ? " is blank" : " comes twice");
                    context.batch.rejectValue(texts.start(at), path, type, new BadValue("DUPLICATED_MAP_KEY", reason));
                    return false;
                }
            }
            return true;
        }
    }
}
