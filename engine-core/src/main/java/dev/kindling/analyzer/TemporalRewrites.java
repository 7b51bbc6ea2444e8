package dev.kindling.analyzer;

import dev.kindling.builtin.temporal.ExtractedFields;
import dev.kindling.config.Settings;
import dev.kindling.error.KindlingException;
import dev.kindling.plan.Call;
import dev.kindling.plan.Cast;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Literal;
import dev.kindling.plan.Notation;
import dev.kindling.types.DataType;
import dev.kindling.types.IntervalType;
import dev.kindling.types.SimpleType;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The date and time functions that stand for other expressions, as {@code extract} does. */
final class TemporalRewrites {
    private TemporalRewrites() {}

    static Set<String> names() {
        return Set.of("extract", "date_part", "datepart");
    }

    /** Nothing, if the function is not one of these. */
    static Optional<Expression> rewrite(String name, List<Expression> arguments, Settings settings) {
        DataType sole = arguments.size() == 1 ? arguments.get(0).type() : SimpleType.NULL;
        return switch (name) {
            case "extract", "date_part", "datepart" -> Optional.of(extract(name, arguments, settings));
            case "year", "month", "day", "hour", "minute", "second" ->
                sole instanceof IntervalType ? Optional.of(field(name, arguments.get(0))) : Optional.empty();
            case "unix_timestamp" ->
                arguments.isEmpty() ? Optional.of(Call.of(name, Call.of("current_timestamp"))) : Optional.empty();
            case "to_timestamp", "to_timestamp_ltz", "try_to_timestamp" ->
                sole.isNumeric() ? Optional.of(ofSeconds(name, arguments.get(0))) : Optional.empty();
            case "make_interval", "try_make_interval" ->
                throw new KindlingException(
                        "UNSUPPORTED_FEATURE",
                        "`" + name
                                + "` gives the legacy calendar interval, which is not supported. Use make_ym_interval or make_dt_interval.");
            case "make_timestamp",
                    "make_timestamp_ltz",
                    "make_timestamp_ntz",
                    "try_make_timestamp",
                    "try_make_timestamp_ltz",
                    "try_make_timestamp_ntz" -> ofDateAndTime(name, arguments);
            case "date_add", "dateadd", "date_sub" ->
                refusing(name, arguments, type -> type == SimpleType.LONG || isFractional(type));
            case "timestamp_millis", "timestamp_micros" -> refusing(name, arguments, TemporalRewrites::isFractional);
            case "div" -> refusing(name, arguments, DataType::isFloating);
            default -> TemporalOperands.resolve(name, arguments);
        };
    }

    private static boolean isFractional(DataType type) {
        return type.isNumeric() && !type.isIntegral();
    }

    /** Rewrites nothing. It refuses the types that other functions would narrow without being asked to. */
    private static Optional<Expression> refusing(
            String name, List<Expression> arguments, Predicate<DataType> isRefused) {
        for (Expression argument : arguments) {
            if (isRefused.test(argument.type())) {
                throw new KindlingException(
                        "DATATYPE_MISMATCH",
                        "`" + name + "` does not take the " + argument.type().sql() + " "
                                + argument.show(Notation.forNames()) + ". Cast it to INT.");
            }
        }
        return Optional.empty();
    }

    /** There is no TIME type, so the only time that can follow a date is an untyped null. */
    private static Optional<Expression> ofDateAndTime(String name, List<Expression> arguments) {
        if (arguments.size() < 2 || arguments.size() > 3) {
            return Optional.empty();
        }
        if (arguments.get(1).type() != SimpleType.NULL) {
            throw KindlingException.unsupported("The TIME type, which `" + name + "` takes after a date,");
        }
        return Optional.of(Literal.of(null, name.endsWith("ntz") ? SimpleType.TIMESTAMP_NTZ : SimpleType.TIMESTAMP));
    }

    private static Expression ofSeconds(String name, Expression seconds) {
        return Call.of(
                name,
                new Cast(seconds, SimpleType.TIMESTAMP, name.startsWith("try_") ? Cast.Mode.TRY : Cast.Mode.IMPLICIT));
    }

    private static Expression extract(String name, List<Expression> arguments, Settings settings) {
        if (arguments.size() != 2) {
            throw new KindlingException("WRONG_NUM_ARGS", "`" + name + "` takes a field and a source.");
        }
        Expression given = arguments.get(0);
        if (!Constants.isConstant(given)) {
            throw new KindlingException(
                    "NON_FOLDABLE_ARGUMENT",
                    "The field of `" + name + "` must be a constant, and not " + given.show(Notation.forNames()) + ".");
        }
        Object field = Constants.evaluate(given, settings).value();
        return field == null ? Literal.of(null, SimpleType.DOUBLE) : field(field.toString(), arguments.get(1));
    }

    private static Expression field(String written, Expression source) {
        String field = canonical(written.toLowerCase(Locale.ROOT));
        if (source.type() instanceof IntervalType interval) {
            boolean has = EnumSet.range(interval.start(), interval.end()).stream()
                    .anyMatch(unit -> unit.name().equalsIgnoreCase(field));
            if (has) {
                return Call.of(ExtractedFields.named(field + "s"), List.of(source));
            }
        } else if (Set.of("yearofweek", "dayofweek_iso", "second").contains(field)) {
            return Call.of(ExtractedFields.named(field), List.of(source));
        } else if (!field.isEmpty()) {
            return Call.of(field, source);
        }
        throw new KindlingException(
                "INVALID_EXTRACT_FIELD",
                "`" + written + "` is no field of " + source.show(Notation.forNames()) + ", whose type is "
                        + source.type().sql() + ".");
    }

    /** The name of the function that gives a field, or nothing. */
    private static String canonical(String field) {
        return switch (field) {
            case "year", "y", "years", "yr", "yrs" -> "year";
            case "yearofweek" -> "yearofweek";
            case "quarter", "qtr" -> "quarter";
            case "month", "mon", "mons", "months" -> "month";
            case "week", "w", "weeks" -> "weekofyear";
            case "day", "d", "days" -> "day";
            case "dayofweek", "dow" -> "dayofweek";
            case "dayofweek_iso", "dow_iso" -> "dayofweek_iso";
            case "doy" -> "dayofyear";
            case "hour", "h", "hours", "hr", "hrs" -> "hour";
            case "minute", "m", "min", "mins", "minutes" -> "minute";
            case "second", "s", "sec", "seconds", "secs" -> "second";
            default -> "";
        };
    }
}
