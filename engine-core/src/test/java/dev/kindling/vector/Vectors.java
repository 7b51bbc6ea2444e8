package dev.kindling.vector;

import dev.kindling.types.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Vectors from Java values and back, for tests. */
public final class Vectors {
    private Vectors() {}

    public static Vector of(DataType type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, 0);
        values.forEach(value -> JavaValues.PLAIN.append(builder, value, type, true));
        return builder.build();
    }

    /** Reads codes one at a time, so that it can check {@link DictionaryVector#flatten}. */
    static List<@Nullable String> strings(Vector vector) {
        List<@Nullable String> strings = new ArrayList<>();
        for (int row = 0; row < vector.size(); row++) {
            if (vector.isNull(row)) {
                strings.add(null);
            } else if (vector instanceof DictionaryVector coded) {
                strings.add(((BytesVector) coded.dictionary()).getString(coded.codes()[row]));
            } else {
                strings.add(((BytesVector) vector).getString(row));
            }
        }
        return strings;
    }
}
