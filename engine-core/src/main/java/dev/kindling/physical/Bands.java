package dev.kindling.physical;

import dev.kindling.plan.Call;
import dev.kindling.plan.Cast;
import dev.kindling.plan.Comparison;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Literal;
import dev.kindling.types.DecimalType;
import dev.kindling.types.SimpleType;
import java.util.List;

/** Restates a bound on a distance, {@code abs(a - b) <= 5} or {@code a - b < 5}, as bounds on {@code a}. */
final class Bands {
    private Bands() {}

    /** Comparisons that hold wherever {@code term} does. */
    static List<Expression> boundsOf(Expression term) {
        Comparison limit = Comparison.withLiteral(term)
                .filter(found -> !found.isEquality())
                .orElse(null);
        if (limit == null) {
            return List.of(term);
        }
        Expression distance = limit.left() instanceof Cast cast
                        && !cast.canFailItself()
                        && cast.type().isNumeric()
                ? cast.value()
                : limit.left();
        boolean absolute = distance instanceof Call abs && abs.is("abs") && limit.isLess();
        if (!((absolute ? distance.children().get(0) : distance) instanceof Call difference && difference.is("-"))) {
            return List.of();
        }
        Expression a = difference.argument(0);
        Expression b = difference.argument(1);
        if (difference.type().isFloating() || limit.right().type().isFloating()) {
            // Twice the distance covers what rounding does to a difference.
            return absolute ? band(a, b, Call.of("*", limit.right(), Literal.of(2.0, SimpleType.DOUBLE))) : List.of();
        } else if (!isExact(difference)) {
            return List.of();
        }
        return absolute
                ? band(a, b, limit.right())
                : List.of(Call.of(limit.operator(), a, Call.of("+", b, limit.right())));
    }

    /** A decimal of the greatest precision may have been rounded, and days differ in length. */
    private static boolean isExact(Call difference) {
        return difference.type() instanceof DecimalType decimal
                ? decimal.precision() <= DecimalType.MAX_LONG_DIGITS + 4
                : difference.type().isIntegral();
    }

    private static List<Expression> band(Expression a, Expression b, Expression width) {
        return List.of(Call.of("<=", a, Call.of("+", b, width)), Call.of(">=", a, Call.of("-", b, width)));
    }
}
