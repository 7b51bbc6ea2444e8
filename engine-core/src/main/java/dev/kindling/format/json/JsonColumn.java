package dev.kindling.format.json;

import com.google.common.primitives.Longs;
import dev.kindling.error.BadValue;
import dev.kindling.format.text.RecordBatch;
import dev.kindling.format.text.TextInput;
import dev.kindling.memory.Reservation;
import dev.kindling.text.ColumnParser;
import dev.kindling.text.TimeFormats;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.MapType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructType;
import dev.kindling.value.ByteSink;
import dev.kindling.vector.BytesBuilder;
import dev.kindling.vector.BytesVector;
import dev.kindling.vector.ListBuilder;
import dev.kindling.vector.ListVector;
import dev.kindling.vector.LongBuilder;
import dev.kindling.vector.Micros;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.StructBuilder;
import dev.kindling.vector.StructVector;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values at one place in the records. Scalars are gathered as ranges of the chunk, and a whole vector of them
 * is parsed when the batch ends. A value that does not fit becomes null, and makes its record malformed.
 */
abstract sealed class JsonColumn {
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

    private JsonColumn(Context context, DataType type, String path) {
        this.context = context;
        this.type = type;
        this.path = path;
        json = context.json;
    }

    static JsonColumn of(Context context, DataType type, String path) {
        if (type instanceof StructType struct) {
            return new Fields(context, struct, path, List.of());
        } else if (type instanceof MapType map) {
            return new Entries(context, map, path);
        }
        return type instanceof ArrayType array ? new Elements(context, array, path) : new Scalars(context, type, path);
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

    /** Values of a type that has no parts. A string also takes any other value, as its JSON text. */
    static final class Scalars extends JsonColumn {
        private static final int MOST_DIGITS_OF_SECONDS = 11;

        private final ColumnParser parser;
        private final boolean takesNumbers;
        private final boolean takesTruth;

        Scalars(Context context, DataType type, String path) {
            super(context, type, path);
            parser = new ColumnParser(type, context.times, '.');
            takesNumbers = type == SimpleType.STRING || type.isNumeric() || type == SimpleType.TIMESTAMP;
            takesTruth = type == SimpleType.STRING || type == SimpleType.BOOLEAN;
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

    /** Objects as structs. A key that no field has is passed over, unless one has it in another case. */
    static final class Fields extends JsonColumn {
        /** The field of a key, or -1. */
        private record Slot(int index, boolean isExact) {}

        private final JsonColumn[] fields;
        private final KeyTable<Slot> keys;
        private final int width;

        /** {@code unread} are the names of further fields, which are left out. */
        Fields(Context context, StructType type, String path, List<String> unread) {
            super(context, type, path);
            fields = type.fieldList().stream()
                    .map(field -> of(context, field.dataType(), pathOf(path, field.name())))
                    .toArray(JsonColumn[]::new);
            width = 1 + Arrays.stream(fields).mapToInt(JsonColumn::width).sum();
            Map<String, Slot> exact = new HashMap<>();
            Map<String, Slot> loose = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (int index = 0; index < fields.length; index++) {
                exact.put(type.apply(index).name(), new Slot(index, true));
                loose.put(type.apply(index).name(), new Slot(index, false));
            }
            unread.forEach(name -> {
                exact.put(name, new Slot(-1, true));
                loose.put(name, new Slot(-1, false));
            });
            keys = new KeyTable<>(name -> exact.getOrDefault(name, loose.getOrDefault(name, new Slot(-1, false))));
        }

        @Override
        int width() {
            return width;
        }

        @Override
        StructBuilder newBuilder(int capacity) {
            return new StructBuilder(
                    Arrays.stream(fields)
                            .map(field -> field.newBuilder(capacity))
                            .toList(),
                    capacity);
        }

        @Override
        void read(VectorBuilder out) {
            if (json.peek() != '{') {
                readOther(out);
                return;
            }
            StructBuilder structs = (StructBuilder) out;
            int row = structs.size();
            int filled = 0;
            keys.beginObject();
            for (boolean more = json.enter('}'); more; more = json.hasMore('}')) {
                KeyTable.Key<Slot> key = keys.read(json);
                int index = key.target.index();
                if (keys.isRepeat() && key.target.isExact()) {
                    rejectRepeat(json.at, context.batch, pathOf(path, key.name));
                }
                VectorBuilder field = index < 0 ? null : structs.field(index);
                if (field != null && field.size() == row) {
                    fields[index].read(field);
                    filled++;
                } else if (field != null && key.target.isExact()) {
                    field.truncate(row);
                    fields[index].read(field);
                } else {
                    json.skipValue();
                }
            }
            for (int index = 0; filled < fields.length && index < fields.length; index++) {
                if (structs.field(index).size() == row) {
                    structs.field(index).appendNull();
                }
            }
            structs.endStruct();
        }

        @Override
        StructVector parse(Vector gathered) {
            StructVector structs = (StructVector) gathered;
            List<Vector> parsed = IntStream.range(0, fields.length)
                    .mapToObj(index -> fields[index].parse(structs.field(index)))
                    .toList();
            return new StructVector(parsed, structs.size(), structs.nulls());
        }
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
        private final Scalars key;
        private final JsonColumn value;

        Entries(Context context, MapType type, String path) {
            super(context, type, path);
            key = new Scalars(context, type.keyType(), path);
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
