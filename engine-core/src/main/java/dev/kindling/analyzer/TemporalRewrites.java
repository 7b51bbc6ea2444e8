package dev.kindling.analyzer;

import dev.kindling.config.Settings;
import dev.kindling.plan.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The date and time functions that stand for other expressions, as {@code extract} does. */
final class TemporalRewrites {
    private TemporalRewrites() {}

    static Set<String> names() {
        return Set.of();
    }

    /** Nothing, if the function is not one of these. */
    static Optional<Expression> rewrite(String name, List<Expression> arguments, Settings settings) {
        return TemporalOperands.resolve(name, arguments);
    }
}
