package dev.kindling.format.json;

import dev.kindling.function.Context;
import dev.kindling.types.StructType;
import dev.kindling.vector.BytesBuilder;
import dev.kindling.vector.StructBuilder;
import dev.kindling.vector.StructVector;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Objects as structs. A key that no field has is passed over, unless one has it in another case. */
final class StructColumn extends JsonColumn {
    /** The field of a key, or -1. */
    private record Slot(int index, boolean isExact) {}

    private final JsonColumn[] fields;
    private final KeyTable<Slot> keys;
    private final FlatObject<Slot> flat;
    private final int width;

    /** The fields of the builder in use, in an array, which is quicker to reach. */
    private final VectorBuilder[] builders;

    private @Nullable StructBuilder current;

    /** {@code unread} are the names of further fields, which are left out. */
    StructColumn(Context context, StructType type, String path, List<String> unread) {
        super(context, type, path);
        fields = type.fieldList().stream()
                .map(field -> of(context, field.dataType(), pathOf(path, field.name())))
                .toArray(JsonColumn[]::new);
        builders = new VectorBuilder[fields.length];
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
        flat = new FlatObject<>(keys);
    }

    @Override
    int width() {
        return width;
    }

    @Override
    StructBuilder newBuilder(int capacity) {
        return new StructBuilder(
                Arrays.stream(fields).map(field -> field.newBuilder(capacity)).toList(), capacity);
    }

    @Override
    void read(VectorBuilder out) {
        if (json.peek() != '{') {
            readOther(out);
            return;
        }
        StructBuilder structs = (StructBuilder) out;
        if (structs != current) {
            current = structs;
            Arrays.setAll(builders, structs::field);
        }
        int row = structs.size();
        int filled = readFlat();
        if (filled < 0) {
            filled = readMembers(row);
        }
        for (int index = 0; filled < fields.length && index < fields.length; index++) {
            if (structs.field(index).size() == row) {
                structs.field(index).appendNull();
            }
        }
        structs.endStruct();
    }

    /** Returns how many fields it has filled, or -1 if the object is of another sort. */
    private int readFlat() {
        int end = flat.read(json);
        List<Slot> slots = flat.targets();
        for (int member = 0; end >= 0 && member < slots.size(); member++) {
            Slot slot = slots.get(member);
            if (slot.index() >= 0
                    && !(slot.isExact()
                            && fields[slot.index()] instanceof ScalarColumn scalar
                            && (flat.kind(member) < 0 || scalar.takesNumbers()))) {
                return -1;
            }
        }
        if (end < 0) {
            return -1;
        }
        int filled = 0;
        for (int member = 0; member < slots.size(); member++) {
            int index = slots.get(member).index();
            if (index >= 0 && flat.kind(member) != FlatObject.NULL) {
                ((BytesBuilder) builders[index]).share(json.bytes, flat.start(member), flat.end(member));
                filled++;
            }
        }
        json.at = end;
        return filled;
    }

    private int readMembers(int row) {
        int filled = 0;
        keys.beginObject();
        for (boolean more = json.enter('}'); more; more = json.hasMore('}')) {
            KeyTable.Key<Slot> key = keys.read(json);
            int index = key.target.index();
            if (keys.isRepeat() && key.target.isExact()) {
                rejectRepeat(json.at, context.batch, pathOf(path, key.name));
            }
            VectorBuilder field = index < 0 ? null : builders[index];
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
        return filled;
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
