package dev.kindling.builtin.encoding;

import java.util.List;

/** Lists the classes that define this family's functions. */
public final class EncodingFamily {
    private EncodingFamily() {}

    public static List<Class<?>> holders() {
        return List.of(
                BinaryText.class,
                Charsets.class,
                Digests.class,
                RowHashes.class,
                Urls.class,
                Bitmaps.class,
                Encryption.class,
                JsonQueries.class,
                JsonConversions.class);
    }
}
