package dev.kindling.spark;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.kindling.error.KindlingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;

/** Spark's failures as ours, under the same conditions. */
final class SparkErrors {
    /** These only say where a failure happened, and a cause may say what it was. */
    private static final Pattern WRAPPER =
            Pattern.compile("FAILED_READ_FILE|TASK_WRITE_FAILED|STAGE_MATERIALIZATION.*|_LEGACY.*");
    /** How {@link #raise} gets a condition through Spark, whose own function gives all the same one. */
    private static final Pattern RAISED =
            Pattern.compile("(?s)\\[USER_RAISED_EXCEPTION] kindling:(\\w+) (.*?)( SQLSTATE.*)?");

    private SparkErrors() {}

    /** {@code feature} is the subject of a sentence, and {@code advice} is a whole one. */
    static KindlingException refusal(String feature, String advice) {
        return new KindlingException("UNSUPPORTED_FEATURE", feature + " cannot be carried over to Spark. " + advice);
    }

    /** SQL that fails under a condition of ours. {@code message} is SQL too. */
    static String raise(String condition, String message) {
        return "raise_error(concat(" + Sql.string("kindling:" + condition + " ") + ", " + message + "))";
    }

    static KindlingException translate(Throwable failure) {
        Throwable chosen = null;
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof KindlingException ours) {
                return ours;
            } else if (!conditionOf(cause).isEmpty()
                    && (chosen == null || WRAPPER.matcher(conditionOf(chosen)).matches())) {
                chosen = cause;
            }
        }
        if (chosen == null || conditionOf(chosen).startsWith("_LEGACY")) {
            return new KindlingException("TASK_FAILED", "Spark failed: " + Throwables.getRootCause(failure), failure);
        }
        String message = String.valueOf(chosen.getMessage()).strip();
        Matcher raised = RAISED.matcher(message);
        if (raised.matches()) {
            return new KindlingException(raised.group(1), raised.group(2), failure);
        }
        // The statement that Spark goes on to quote is not one that the user wrote.
        String condition = conditionOf(chosen);
        String detail = message.replaceFirst("^\\[" + condition + "] ", "").replaceFirst("(?s) SQLSTATE: .*", "");
        return new KindlingException(condition, detail + fileOf(failure, chosen), failure);
    }

    private static String fileOf(Throwable failure, Throwable chosen) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause != chosen
                    && cause instanceof SparkThrowable spark
                    && conditionOf(cause).equals("FAILED_READ_FILE")) {
                return " The file is " + spark.getMessageParameters().get("path") + ".";
            }
        }
        return "";
    }

    /** The condition without its sub-condition, or nothing. */
    private static String conditionOf(Throwable failure) {
        return failure instanceof SparkThrowable spark
                ? Strings.nullToEmpty(spark.getCondition()).replaceFirst("\\..*", "")
                : "";
    }
}
