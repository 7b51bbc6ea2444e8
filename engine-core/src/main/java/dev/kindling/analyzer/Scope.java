package dev.kindling.analyzer;

import dev.kindling.error.KindlingException;
import dev.kindling.error.Spelling;
import dev.kindling.plan.Analyzed;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Expression;
import dev.kindling.plan.GetField;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Notation;
import dev.kindling.plan.UnresolvedColumn;
import dev.kindling.plan.UnresolvedStar;
import dev.kindling.tree.Trees;
import dev.kindling.types.StructType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The columns that an expression can name. Names ignore case. */
final class Scope {
    private final List<LogicalPlan> inputs;
    private final List<Attribute> columns;
    private final Supplier<Optional<Scope>> fallback;

    private Scope(List<LogicalPlan> inputs, Supplier<Optional<Scope>> fallback) {
        this.inputs = inputs;
        this.fallback = fallback;
        columns = inputs.size() == 1
                ? inputs.get(0).output()
                : Trees.concat(inputs.get(0).output(), inputs.get(1).output());
    }

    static Scope of(LogicalPlan input) {
        return new Scope(List.of(input), Optional::empty);
    }

    static Scope of(LogicalPlan left, LogicalPlan right) {
        return new Scope(List.of(left, right), Optional::empty);
    }

    /** This scope, with another to try for a name that it lacks. */
    Scope orElse(Supplier<Optional<Scope>> other) {
        return new Scope(inputs, other);
    }

    Expression resolve(UnresolvedColumn column) {
        for (Scope scope = this; scope != null; scope = scope.fallback.get().orElse(null)) {
            Optional<Expression> found =
                    column.frame() == null ? scope.find(column.parts()) : scope.find(column.frame(), column.parts());
            if (found.isPresent()) {
                return found.get();
            }
        }
        String name = String.join(".", column.parts());
        if (column.frame() != null) {
            throw new KindlingException(
                    "MISSING_ATTRIBUTES",
                    "The column `" + name
                            + "` was taken from a DataFrame that is not part of this query, or has been dropped or replaced"
                            + " since. Use col(\"" + name + "\") for the column that has this name now.");
        }
        List<String> known =
                Trees.map(columns, other -> column.parts().size() > 1 ? qualifiedName(other) : other.name());
        throw new KindlingException(
                "UNRESOLVED_COLUMN", "There is no column `" + name + "`." + Spelling.suggest(name, known));
    }

    /** A qualifier wins over a struct column of the same name. */
    Optional<Expression> find(List<String> parts) {
        for (int nameAt = Math.min(1, parts.size() - 1); nameAt >= 0; nameAt--) {
            List<String> qualifier = parts.subList(0, nameAt);
            String name = parts.get(nameAt);
            Set<Attribute> matches = new LinkedHashSet<>(Trees.filter(
                    columns, column -> column.name().equalsIgnoreCase(name) && isUnder(column, qualifier)));
            if (matches.size() > 1) {
                throw new KindlingException(
                        "AMBIGUOUS_REFERENCE",
                        "`" + String.join(".", parts) + "` could be any of "
                                + Trees.map(List.copyOf(matches), Scope::qualifiedName)
                                + ". Take it from its frame, as in left.col(\"" + name
                                + "\"), or alias the frames and qualify it.");
            } else if (matches.size() == 1) {
                return Optional.of(
                        intoFields(matches.iterator().next().withName(name), parts.subList(nameAt + 1, parts.size())));
            }
        }
        return Optional.empty();
    }

    private Optional<Expression> find(Analyzed frame, List<String> parts) {
        Expression inFrame = of(frame.plan()).resolve(new UnresolvedColumn(parts, null));
        Attribute column = inFrame.references().iterator().next();
        return FrameColumns.trace(frame.plan(), column, inputs)
                .map(found -> inFrame.substitute(Map.of(column, found.withName(column.name()))));
    }

    List<Expression> expand(UnresolvedStar star) {
        if (star.frame() != null) {
            LogicalPlan frame = star.frame().plan();
            return Trees.map(
                    frame.output(),
                    column -> FrameColumns.trace(frame, column, inputs)
                            .map(Expression.class::cast)
                            .orElseGet(() -> resolve(new UnresolvedColumn(List.of(column.name()), star.frame()))));
        }
        List<Attribute> qualified = Trees.filter(columns, column -> isUnder(column, star.target()));
        if (star.target().isEmpty() || !qualified.isEmpty()) {
            return List.copyOf(qualified);
        }
        Expression target = resolve(new UnresolvedColumn(star.target(), null));
        if (!(target.type() instanceof StructType struct)) {
            throw new KindlingException(
                    "CANNOT_RESOLVE_STAR_EXPAND",
                    "Only a table or a struct can be expanded, in " + star.show(Notation.forNames()) + ".");
        }
        return IntStream.range(0, struct.size())
                .<Expression>mapToObj(index -> new GetField(target, index))
                .toList();
    }

    static Expression intoFields(Expression column, List<String> fields) {
        Expression value = column;
        for (String name : fields) {
            value = ExtractResolver.field(value, name);
        }
        return value;
    }

    private static boolean isUnder(Attribute column, List<String> qualifier) {
        return qualifier.isEmpty()
                || String.join(".", column.qualifier()).equalsIgnoreCase(String.join(".", qualifier));
    }

    private static String qualifiedName(Attribute column) {
        return String.join(".", Trees.concat(column.qualifier(), List.of(column.name())));
    }
}
