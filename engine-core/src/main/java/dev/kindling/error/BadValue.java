package dev.kindling.error;

/**
 * Thrown by a function or a parser that cannot handle one value. It has no stack trace, so that {@code try_cast} over
 * dirty data stays quick. Whoever knows where the value came from turns it into a {@link KindlingException}.
 */
public final class BadValue extends RuntimeException {
    private final String condition;
    private final String problem;
    private final String advice;

    /** {@code problem} is a clause with no full stop, such as "'n/a' is not an INT". */
    public BadValue(String condition, String problem) {
        this(condition, problem, "");
    }

    /** {@code advice} is a whole sentence, such as "Use try_cast to get NULL instead." */
    public BadValue(String condition, String problem, String advice) {
        super(problem, null, false, false);
        this.condition = condition;
        this.problem = problem;
        this.advice = advice;
    }

    /** The result of some arithmetic is beyond {@code type}. */
    public static BadValue overflow(String type) {
        return new BadValue(
                "ARITHMETIC_OVERFLOW",
                "The result does not fit " + type,
                "Use a wider type, or a try_ function to get NULL instead.");
    }

    /** The error for users, which names the expression or the place in a file. */
    public KindlingException in(String place) {
        return new KindlingException(condition, (problem + ", in " + place + ". " + advice).strip());
    }
}
