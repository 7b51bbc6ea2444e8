package dev.kindling.analyzer;

import dev.kindling.config.Settings;
import dev.kindling.plan.Coalesce;
import dev.kindling.plan.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The scalar functions that stand for other expressions, as {@code nvl} does for {@code coalesce}. */
final class ScalarRewrites {
    private ScalarRewrites() {}

    static Set<String> names() {
        return Set.of("coalesce");
    }

    /** Nothing, if the function is not one of these. */
    static Optional<Expression> rewrite(String name, List<Expression> arguments, Settings settings) {
        return name.equals("coalesce") && !arguments.isEmpty()
                ? Optional.of(TypeChecks.check(new Coalesce(arguments)))
                : Optional.empty();
    }
}
