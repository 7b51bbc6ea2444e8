package dev.kindling.error;

import org.jspecify.annotations.Nullable;

/**
 * Any failure of a query, a job or a setting. The message starts with the error's condition, which is Spark's where
 * Spark has one, and goes on to say what happened and what to do next:
 *
 * <pre>[UNRESOLVED_COLUMN] There is no column `amout`. Did you mean `amount`?</pre>
 */
public final class KindlingException extends RuntimeException {
    private final String condition;

    /**
     * A failure under a condition such as {@code PATH_NOT_FOUND}. The detail says what happened and what to do next.
     */
    public KindlingException(String condition, String detail) {
        this(condition, detail, null);
    }

    /** A failure under a condition, with the exception that brought it about. */
    public KindlingException(String condition, String detail, @Nullable Throwable cause) {
        super("[" + condition + "] " + detail, cause);
        this.condition = condition;
    }

    /** Refuses a feature by its name, as in {@code unsupported("A lateral join")}. */
    public static KindlingException unsupported(String feature) {
        return new KindlingException("UNSUPPORTED_FEATURE", feature + " is not supported.");
    }

    /** Refuses an argument of an API call unless {@code valid} holds. */
    public static void require(boolean valid, String detail) {
        if (!valid) {
            throw new KindlingException("INVALID_PARAMETER_VALUE", detail);
        }
    }

    /** The name of this kind of error, such as {@code CAST_INVALID_INPUT}. */
    public String getCondition() {
        return condition;
    }
}
