package dev.kindling.optimizer.cost;

import dev.kindling.plan.Attribute;
import dev.kindling.plan.Call;
import dev.kindling.plan.Comparison;
import dev.kindling.plan.Connective;
import dev.kindling.plan.Expression;
import dev.kindling.plan.In;
import dev.kindling.plan.Literal;
import dev.kindling.plan.Maybe;
import dev.kindling.plan.Nullness;
import dev.kindling.source.Statistics;
import dev.kindling.tree.Trees;
import dev.kindling.types.SimpleType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The share of rows that pass conditions, given the spread of each column. */
record Selectivity(Function<Expression, Spread> spreads) {
    private static final double OF_EQUALITY = 0.05;
    private static final double OF_BOUND = 0.4;
    private static final double OF_PATTERN = 0.1;
    private static final double OF_ANYTHING = 0.3;

    /** Bounds on one value are judged together, and all else as if it were independent. */
    double of(List<Expression> terms) {
        Map<Expression, Spread> ranges = new LinkedHashMap<>();
        double share = 1;
        for (Expression term : terms) {
            Comparison bound = numericBound(term);
            if (bound != null) {
                ranges.put(bound.left(), narrow(ranges.computeIfAbsent(bound.left(), spreads), bound));
            } else if (!(term instanceof Maybe copy && terms.contains(copy.condition()))) {
                share *= of(term);
            }
        }
        for (Map.Entry<Expression, Spread> range : ranges.entrySet()) {
            share *= overlap(spreads.apply(range.getKey()), range.getValue());
        }
        return share;
    }

    /** The spread of a column among the rows that pass terms which are on it alone. */
    Spread restrict(Attribute column, List<Expression> terms) {
        Spread spread = spreads.apply(column);
        List<Expression> values = Trees.filter(terms, term -> !Nullness.isNotNullTest(term));
        double distinct = spread.distinct() * of(values);
        for (Expression term : values) {
            Comparison bound = numericBound(term);
            spread = bound != null && bound.left().equals(column) ? narrow(spread, bound) : spread;
        }
        return terms.isEmpty()
                ? spread
                : spread.between(spread.min(), spread.max()).withDistinct(distinct);
    }

    private @Nullable Comparison numericBound(Expression term) {
        return Comparison.withLiteral(Maybe.unwrap(term))
                .filter(found -> !found.isEquality()
                        && !Double.isNaN(numberOf(found.right())
                                + spreads.apply(found.left()).max()
                                - spreads.apply(found.left()).min()))
                .orElse(null);
    }

    private static Spread narrow(Spread spread, Comparison bound) {
        double value = numberOf(bound.right());
        return bound.isLess() ? spread.between(spread.min(), value) : spread.between(value, spread.max());
    }

    private static double overlap(Spread all, Spread some) {
        double oneValue = 1 / Spread.or(all.distinct(), 1000);
        if (some.max() < some.min()) {
            return oneValue / 2;
        }
        return Math.min(1, Spread.or((some.max() - some.min()) / (all.max() - all.min()), 1) + oneValue);
    }

    private static double numberOf(Expression literal) {
        return literal.nullable() ? Double.NaN : Statistics.numberOf(((Literal) literal).vector(), 0, literal.type());
    }

    private double of(Expression term) {
        if (term instanceof Maybe copy) {
            return of(List.of(copy.condition()));
        } else if (term instanceof Connective connective) {
            return connective.kind() == Connective.Kind.AND
                    ? of(connective.terms())
                    : 1
                            - connective.terms().stream()
                                    .mapToDouble(part -> 1 - of(List.of(part)))
                                    .reduce(1, (a, b) -> a * b);
        } else if (term instanceof In in) {
            return Math.min(1, in.members().size() * ofOneValue(in.value()));
        } else if (!(term instanceof Call call)) {
            return term instanceof Literal ? 1 : OF_ANYTHING;
        } else if (call.is("not")) {
            return Math.max(OF_EQUALITY, 1 - of(List.of(call.argument(0))));
        } else if (call.is("isnull") || call.is("isnotnull")) {
            double nulls = spreads.apply(call.argument(0)).nullFraction();
            return call.is("isnull") ? Math.max(0.01, Spread.or(nulls, OF_PATTERN)) : 1 - Spread.or(nulls, 0);
        }
        return Comparison.of(term)
                .map(this::of)
                .orElse(
                        term.children().stream().anyMatch(part -> part.type() == SimpleType.STRING)
                                ? OF_PATTERN
                                : OF_ANYTHING);
    }

    private double of(Comparison comparison) {
        if (!comparison.isEquality()) {
            return OF_BOUND;
        }
        if (comparison.left().references().isEmpty()) {
            return ofOneValue(comparison.right());
        }
        return comparison.right().references().isEmpty()
                ? ofOneValue(comparison.left())
                : 1 / Spread.commonDomain(spreads.apply(comparison.left()), spreads.apply(comparison.right()));
    }

    private double ofOneValue(Expression value) {
        return Spread.or(1 / spreads.apply(value).distinct(), OF_EQUALITY);
    }
}
