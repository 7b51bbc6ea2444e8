package dev.kindling.format.json;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.kindling.error.KindlingException;
import dev.kindling.format.text.RecordBatch;
import dev.kindling.format.text.RecordOptions;
import dev.kindling.text.NumberShape;
import dev.kindling.text.json.JsonOptions;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import dev.kindling.value.ByteSink;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the values at one place in the records have in common, and so which type holds them all unchanged. */
final class JsonShape {
    private static final int TEXT = 1;
    private static final int BOOLEAN = 2;
    private static final int NUMBER = 4;
    private static final int OBJECT = 8;
    private static final int ARRAY = 16;

    /** A whole number this long fits a bigint and a double alike. */
    private static final int DIGITS_OF_ANY_TYPE = 15;

    /** The number of keys at all places, which the shapes of one tree share. */
    private final AtomicInteger keyCount;

    private final String path;
    private final NumberShape numbers = new NumberShape('.');
    private final Map<String, JsonShape> fields = new TreeMap<>();
    private @Nullable KeyTable<JsonShape> keys;
    private @Nullable FlatObject<JsonShape> flat;
    private @Nullable JsonShape element;

    /** Whole numbers of up to this many digits have nothing more to tell. */
    private int knownDigits;

    private int kinds;

    JsonShape() {
        this(new AtomicInteger(), "");
    }

    private JsonShape(AtomicInteger keyCount, String path) {
        this.keyCount = keyCount;
        this.path = path;
    }

    private JsonShape field(String name) {
        return fields.computeIfAbsent(name, unused -> {
            String inner = Ascii.truncate(JsonColumn.pathOf(path, name), 200, "...");
            if (keyCount.incrementAndGet() > RecordOptions.MOST_COLUMNS) {
                throw new KindlingException(
                        "UNABLE_TO_INFER_SCHEMA",
                        "The records have more than " + RecordOptions.MOST_COLUMNS + " different keys, such as `"
                                + inner + "`. Give a schema, with a map where keys are data.");
            }
            return new JsonShape(keyCount, inner);
        });
    }

    private JsonShape element() {
        if (element == null) {
            element = new JsonShape(keyCount, path);
        }
        return element;
    }

    /** Reads the value at the cursor. */
    void observe(JsonScanner json, RecordBatch batch) {
        byte first = json.peek();
        if (json.startsString(first)) {
            json.readString();
            if (json.hasEscapes && !json.unescape(new ByteSink())) {
                JsonColumn.rejectSurrogate(json, batch, path);
            }
            kinds |= TEXT;
        } else if (first == '{' || first == '[') {
            observeNested(first, json, batch);
        } else if (!json.passNull()) {
            if (json.readBare()) {
                kinds |= numbers.observe(json.bytes, json.start, json.end) ? NUMBER : TEXT;
            } else {
                kinds |= BOOLEAN;
            }
        }
    }

    private void observeNested(byte first, JsonScanner json, RecordBatch batch) {
        if (first == '[') {
            kinds |= ARRAY;
            for (boolean more = json.enter(']'); more; more = json.hasMore(']')) {
                element().observe(json, batch);
            }
        } else {
            observeObject(json, batch);
        }
    }

    void observeObject(JsonScanner json, RecordBatch batch) {
        kinds |= OBJECT;
        if (keys == null) {
            keys = new KeyTable<>(this::field);
            flat = new FlatObject<>(keys, field -> FlatMember.ANY);
        }
        FlatObject<JsonShape> object = requireNonNull(flat);
        if (object.read(json)) {
            for (int member = 0; member < object.members().size(); member++) {
                object.members().get(member).key().target.observeFlat(json.bytes, object.values(), member);
            }
            return;
        }
        KeyTable<JsonShape> table = keys;
        table.beginObject();
        for (boolean more = json.enter('}'); more; more = json.hasMore('}')) {
            JsonShape field = table.read(json).target;
            if (table.isRepeat()) {
                JsonColumn.rejectRepeat(json.at, batch, field.path);
            }
            field.observe(json, batch);
        }
    }

    /** Reads the lines of a chunk that are like the last object, and returns whether there were any. */
    boolean observeLines(FlatLines lines, int mostLines, byte[] bytes) {
        List<FlatMember<JsonShape>> members = flat == null ? List.of() : flat.members();
        int count = lines.read(members, mostLines);
        for (int member = 0; member < members.size(); member++) {
            int first = lines.firstOf(member);
            members.get(member).key().target.observeFlat(bytes, lines.values(), first, first + count);
        }
        return count > 0;
    }

    private void observeFlat(byte[] bytes, FlatValues values, int from, int to) {
        boolean areKnown = values.areBetween(from, to, 1, knownDigits)
                || ((kinds & TEXT) != 0 && values.areBetween(from, to, FlatValues.NULL, FlatValues.STRING));
        for (int index = from; !areKnown && index < to; index++) {
            observeFlat(bytes, values, index);
        }
    }

    private void observeFlat(byte[] bytes, FlatValues values, int index) {
        int kind = values.kind(index);
        if (kind == FlatValues.STRING) {
            kinds |= TEXT;
        } else if (kind == FlatValues.TRUTH) {
            kinds |= BOOLEAN;
        } else if (kind == FlatValues.FRACTION || kind > knownDigits) {
            kinds |= numbers.observe(bytes, values.start(index), values.end(index)) ? NUMBER : TEXT;
            knownDigits = Math.max(knownDigits, Math.min(kind, DIGITS_OF_ANY_TYPE));
        }
    }

    void add(JsonShape other) {
        kinds |= other.kinds;
        numbers.add(other.numbers);
        other.fields.forEach((name, shape) -> field(name).add(shape));
        if (other.element != null) {
            element().add(other.element);
        }
    }

    /** The fields, sorted by name as in Spark. */
    StructType structType(JsonOptions options) {
        return new StructType(fields.entrySet().stream()
                .map(field -> new StructField(field.getKey(), field.getValue().type(options), true))
                .toList());
    }

    /** Values that disagree in kind are strings, which hold their JSON text. */
    private DataType type(JsonOptions options) {
        if (kinds == OBJECT && !fields.isEmpty()) {
            return structType(options);
        } else if (kinds == ARRAY) {
            return new ArrayType(element().type(options), true);
        } else if (options.flag("primitivesAsString", false) || (kinds != BOOLEAN && kinds != NUMBER)) {
            return SimpleType.STRING;
        }
        DataType scalar = kinds == BOOLEAN ? SimpleType.BOOLEAN : numbers.type(options.flag("prefersDecimal", false));
        return scalar == SimpleType.INT ? SimpleType.LONG : scalar;
    }
}
