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
        flat = new FlatObject<>(keys, this::takes);
    }

    /** Any other value needs more than its range noted. */
    private int takes(Slot slot) {
        if (slot.index() < 0) {
            return FlatMember.ANY;
        }
        return slot.isExact() && fields[slot.index()] instanceof ScalarColumn scalar ? scalar.takes() : 0;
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
        use(structs);
        int row = structs.size();
        int filled = flat.read(json) ? appendFlat() : readMembers(row);
        if (filled < fields.length) {
            padWithNulls(row + 1);
        }
        structs.endStruct();
    }

    /** Appends the lines that fit, and returns their number. */
    int readLines(FlatLines lines, int mostLines, StructBuilder structs) {
        List<FlatMember<Slot>> members = flat.members();
        int count = lines.read(members, mostLines);
        if (count == 0) {
            return 0;
        }
        use(structs);
        for (int member = 0; member < members.size(); member++) {
            if (isFilledBy(members.get(member))) {
                int first = lines.firstOf(member);
                append(lines.values(), first, first + count, builderOf(members.get(member)));
            }
        }
        padWithNulls(structs.size() + count);
        for (int line = 0; line < count; line++) {
            structs.endStruct();
        }
        return count;
    }

    private void use(StructBuilder structs) {
        if (structs != current) {
            current = structs;
            Arrays.setAll(builders, structs::field);
        }
    }

    /** Returns how many fields it has filled. */
    private int appendFlat() {
        List<FlatMember<Slot>> members = flat.members();
        int filled = 0;
        for (int member = 0; member < members.size(); member++) {
            if (isFilledBy(members.get(member))) {
                append(flat.values(), member, member + 1, builderOf(members.get(member)));
                filled++;
            }
        }
        return filled;
    }

    private static boolean isFilledBy(FlatMember<Slot> member) {
        return member.key().target.index() >= 0 && member.takes() != 0;
    }

    private BytesBuilder builderOf(FlatMember<Slot> member) {
        return (BytesBuilder) builders[member.key().target.index()];
    }

    private void append(FlatValues values, int from, int to, BytesBuilder field) {
        byte[] bytes = context.input.bytes();
        for (int index = from; index < to; index++) {
            if (values.kind(index) == FlatValues.NULL) {
                field.appendNull();
            } else {
                field.share(bytes, values.start(index), values.end(index));
            }
        }
    }

    private void padWithNulls(int size) {
        for (VectorBuilder field : builders) {
            while (field.size() < size) {
                field.appendNull();
            }
        }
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
