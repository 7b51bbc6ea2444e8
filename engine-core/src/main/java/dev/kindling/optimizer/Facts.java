package dev.kindling.optimizer;

import dev.kindling.plan.Aggregation;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Filter;
import dev.kindling.plan.Join;
import dev.kindling.plan.JoinType;
import dev.kindling.plan.Lineage;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Maybe;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Nullness;
import dev.kindling.plan.Project;
import dev.kindling.plan.Union;
import dev.kindling.tree.Trees;
import dev.kindling.types.DecimalType;
import dev.kindling.types.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a plan's filters, joins and types guarantee of its rows. */
final class Facts {
    private Facts() {}

    /** Conditions on this column alone that every row meets, and that cannot fail. */
    static List<Expression> about(Attribute column, LogicalPlan plan) {
        List<Expression> facts = new ArrayList<>();
        if (plan instanceof Filter filter) {
            addOwn(column, filter.conjuncts(), facts);
        } else if (plan instanceof Join join && (join.type().isInner() || join.type() == JoinType.SEMI)) {
            addOwn(column, join.conjuncts(), facts);
        } else if (plan instanceof Project project) {
            addComputed(column, project.computed(), project.input(), facts);
        } else if (plan instanceof Aggregation grouping) {
            addComputed(column, grouping.keys(), grouping.input(), facts);
        }
        for (int input = 0; input < plan.children().size() && !(plan instanceof Union); input++) {
            Attribute source = Lineage.below(plan, column, input);
            if (source != null && !(plan instanceof Join join && join.type().pads(input == 0))) {
                about(source, plan.children().get(input))
                        .forEach(fact -> facts.add(source == column ? fact : fact.substitute(Map.of(source, column))));
            }
        }
        return facts;
    }

    /** A filter on a computed column has been moved below it, and names the computation in place of the column. */
    private static void addComputed(
            Attribute column, List<? extends NamedExpression> columns, LogicalPlan input, List<Expression> facts) {
        Expression value =
                input instanceof Filter ? Project.definitions(columns).get(column) : null;
        if (value != null
                && !value.children().isEmpty()
                && value.isDeterministic()
                && !input.output().contains(column)) {
            List<Expression> terms = ((Filter) input).conjuncts();
            addOwn(
                    column,
                    Trees.map(terms, term -> term.transformDown(part -> part.equals(value) ? column : part)),
                    facts);
        }
    }

    private static void addOwn(Attribute column, List<Expression> terms, List<Expression> facts) {
        for (Expression term : terms) {
            if (term.references().equals(Set.of(column))
                    && term.isDeterministic()
                    && !term.canFail()
                    && !(term instanceof Maybe)) {
                facts.add(term);
            }
        }
    }

    /** Whether equal values are the very same. Floats are not: an expression may tell the two zeros apart. */
    static boolean isExactKey(Expression key) {
        return key.type() instanceof DecimalType
                || (key.type() instanceof SimpleType && !key.type().isFloating());
    }

    static boolean isNeverNull(Expression value, LogicalPlan plan) {
        return value instanceof Attribute column
                && plan.output().contains(column)
                && (!plan.output().get(plan.output().indexOf(column)).nullable()
                        || Nullness.requiredBy(about(column, plan)).contains(column));
    }
}
