package dev.kindling.builtin.collection;

import java.util.List;

/** Lists the classes that define this family's functions. */
public final class CollectionFamily {
    private CollectionFamily() {}

    public static List<Class<?>> holders() {
        return List.of(
                ArrayAccess.class,
                ArrayEdits.class,
                ArraySets.class,
                ArraySorting.class,
                Constructors.class,
                MapFunctions.class,
                Sequences.class);
    }
}
