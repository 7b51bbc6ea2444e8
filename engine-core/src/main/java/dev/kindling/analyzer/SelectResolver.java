package dev.kindling.analyzer;

import dev.kindling.error.KindlingException;
import dev.kindling.plan.AggregateCall;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.ColumnIds;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Generate;
import dev.kindling.plan.Generator;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Notation;
import dev.kindling.plan.Project;
import dev.kindling.plan.UnresolvedAlias;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.plan.UnresolvedSelect;
import dev.kindling.plan.UnresolvedStar;
import dev.kindling.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Resolves a select list: expands stars, and puts generators and aggregates into nodes of their own. */
final class SelectResolver {
    private final ColumnIds ids;
    private final Scope scope;
    private final ExpressionResolver expressions;
    private LogicalPlan input;

    SelectResolver(Analysis analysis, LogicalPlan input) {
        ids = analysis.ids();
        this.input = input;
        scope = Scope.of(input);
        expressions = new ExpressionResolver(analysis, scope);
    }

    LogicalPlan resolve(UnresolvedSelect select) {
        List<NamedExpression> columns = new ArrayList<>();
        select.items().forEach(item -> columns.addAll(columnsOf(item)));
        if (select.grouping() == null
                && columns.stream().noneMatch(column -> column.anyMatch(AggregateCall.class::isInstance))) {
            return WindowResolver.extract(new Project(List.copyOf(columns), input), ids);
        }
        List<Expression> grouping = Objects.requireNonNullElse(select.grouping(), List.of());
        return new AggregationBuilder(ids, Trees.map(grouping, key -> expressions.scalar(key, "a grouping key")))
                .build(columns, input);
    }

    private List<? extends NamedExpression> columnsOf(Expression item) {
        if (item instanceof Attribute column) {
            return List.of(column);
        } else if (item instanceof UnresolvedStar star) {
            return Trees.map(scope.expand(star), ids::named);
        }
        List<String> names = item instanceof UnresolvedAlias alias ? alias.names() : List.of();
        Expression value = item instanceof UnresolvedAlias alias ? alias.value() : item;
        if (value instanceof UnresolvedCall call
                && Generator.named(call.name()).isPresent()
                && call.arguments().size() == 1) {
            return generate(
                    Generator.named(call.name()).orElseThrow(),
                    expressions.scalar(call.arguments().get(0), "a generator"),
                    names);
        } else if (names.size() > 1) {
            throw new KindlingException(
                    "MULTI_ALIAS_WITHOUT_GENERATOR",
                    "Only a generator takes several names, and not " + value.show(Notation.forNames()) + ".");
        }
        Expression resolved = expressions.resolve(value);
        return List.of(names.isEmpty() ? ids.named(resolved) : ids.alias(resolved, names.get(0)));
    }

    private List<Attribute> generate(Generator generator, Expression collection, List<String> names) {
        List<Attribute> columns = new ArrayList<>(ids.newColumns(generator.columns(collection.type())));
        if (!names.isEmpty() && names.size() != columns.size()) {
            throw new KindlingException(
                    "UDTF_ALIAS_NUMBER_MISMATCH",
                    "`" + generator.sqlName() + "` makes " + columns.size() + " columns here, and was given the names "
                            + names + ".");
        }
        for (int i = 0; i < names.size(); i++) {
            columns.set(i, columns.get(i).withName(names.get(i)));
        }
        input = new Generate(generator, collection, List.copyOf(columns), input.output(), input);
        return columns;
    }
}
