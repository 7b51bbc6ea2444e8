package dev.kindling.analyzer;

import dev.kindling.error.KindlingException;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Alias;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Notation;
import dev.kindling.plan.Project;
import dev.kindling.tree.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Splits a select list into an {@link Aggregation}, which computes only keys and aggregate calls, and a projection. */
final class AggregationBuilder {
    private final ColumnIds ids;
    private final List<Expression> grouping;
    private final Map<Expression, NamedExpression> keys = new LinkedHashMap<>();
    private final Map<Expression, Alias> aggregates = new LinkedHashMap<>();

    AggregationBuilder(ColumnIds ids, List<Expression> grouping) {
        this.ids = ids;
        this.grouping = grouping;
    }

    LogicalPlan build(List<NamedExpression> columns, LogicalPlan input) {
        for (Expression key : grouping) {
            if (!key.type().isOrderable()) {
                throw new KindlingException(
                        "GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE",
                        key.show(Notation.forNames()) + " cannot be a key, as its type is "
                                + key.type().sql() + ".");
            }
            // A key that is also selected is computed under that column's name, so the usual case needs no projection.
            Optional<NamedExpression> selected = columns.stream()
                    .filter(column ->
                            !(key instanceof Attribute) && column.value().equals(key))
                    .findFirst();
            keys.putIfAbsent(key, selected.orElseGet(() -> ids.named(key)));
        }
        List<NamedExpression> results = Trees.map(columns, this::overAggregation);
        Aggregation aggregation = new Aggregation(List.copyOf(keys.values()), List.copyOf(aggregates.values()), input);
        List<Attribute> output = aggregation.output();
        boolean same = results.equals(output)
                && Trees.map(results, NamedExpression::name).equals(Trees.map(output, Attribute::name));
        return same ? aggregation : WindowResolver.extract(new Project(results, aggregation), ids);
    }

    private NamedExpression overAggregation(NamedExpression column) {
        if (column instanceof Attribute attribute) {
            return keys.containsKey(attribute) ? attribute : (NamedExpression) rewrite(attribute);
        }
        Alias alias = (Alias) column;
        if (keys.get(alias.value()) == alias
                || (alias.value() instanceof AggregateCall && aggregates.putIfAbsent(alias.value(), alias) == null)) {
            return alias.toAttribute();
        }
        return alias.withChildren(List.of(rewrite(alias.value())));
    }

    private Expression rewrite(Expression value) {
        NamedExpression key = keys.get(value);
        if (key != null) {
            return key.toAttribute();
        } else if (value instanceof AggregateCall) {
            return aggregates
                    .computeIfAbsent(value, call -> (Alias) ids.named(call))
                    .toAttribute();
        } else if (value instanceof Attribute column) {
            throw new KindlingException(
                    keys.isEmpty() ? "MISSING_GROUP_BY" : "MISSING_AGGREGATION",
                    "`" + column.name()
                            + "` is neither a grouping key nor inside an aggregate. Group by it, or aggregate it, as in max("
                            + column.name() + ").");
        }
        return value.mapChildren(this::rewrite);
    }
}
