package dev.kindling;

import org.jspecify.annotations.Nullable;

/** The engine handles users' values as plain objects. Their types are the API's to keep right. */
final class Unchecked {
    private Unchecked() {}

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    static <R> R cast(@Nullable Object value) {
        return (R) value;
    }
}
