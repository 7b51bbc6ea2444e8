package dev.kindling.analyzer;

import dev.kindling.error.BadValue;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.function.Scalar;
import dev.kindling.sql.IntervalLiterals;
import dev.kindling.value.Slice;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Reads a session's gap from a column of texts. It is no built-in, since only {@link TimeWindows} calls it. */
public final class GapText {
    private GapText() {}

    static List<FunctionDefinition> definition() {
        return FunctionDefinition.allIn(GapText.class);
    }

    @Scalar(name = "session_gap", signature = "string -> interval day to second")
    public static long read(Slice text) {
        if (IntervalLiterals.ofText(text.toString()).value() instanceof Duration gap) {
            return TimeUnit.MICROSECONDS.convert(gap);
        }
        throw new BadValue("CANNOT_PARSE_INTERVAL", "'" + text + "' is not a gap in weeks or smaller units");
    }
}
