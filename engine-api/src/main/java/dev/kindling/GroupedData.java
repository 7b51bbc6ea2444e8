package dev.kindling;

import com.google.common.collect.Lists;
import dev.kindling.plan.Expression;
import dev.kindling.plan.UnresolvedSelect;
import dev.kindling.tree.Trees;
import java.util.List;
import java.util.Map;

/** A frame that has been grouped, and waits to be told what to compute for each group. The keys come out first. */
public final class GroupedData {
    private final DataFrame frame;
    private final List<Expression> keys;

    GroupedData(DataFrame frame, List<Expression> keys) {
        this.frame = frame;
        this.keys = keys;
    }

    /** Computes these aggregates: {@code agg(sum("amount").as("total"), count("*"))}. */
    public DataFrame agg(Column first, Column... rest) {
        return aggregate(Lists.asList(first, rest));
    }

    /** Computes one function of each column, as in {@code Map.of("amount", "sum")}. */
    public DataFrame agg(Map<String, String> functionsByColumn) {
        return aggregate(functionsByColumn.entrySet().stream()
                .map(entry -> Column.call(entry.getValue(), new Column(entry.getKey())))
                .toList());
    }

    /** The number of rows, in a column named {@code count}. */
    public DataFrame count() {
        return agg(Functions.count("*").as("count"));
    }

    /** The sum of each of these columns, or of all numeric ones. */
    public DataFrame sum(String... columns) {
        return each("sum", columns);
    }

    /** The mean of each of these columns, or of all numeric ones. */
    public DataFrame avg(String... columns) {
        return each("avg", columns);
    }

    /** The same as {@link #avg}. */
    public DataFrame mean(String... columns) {
        return avg(columns);
    }

    /** The least value of each of these columns, or of all numeric ones. */
    public DataFrame min(String... columns) {
        return each("min", columns);
    }

    /** The greatest value of each of these columns, or of all numeric ones. */
    public DataFrame max(String... columns) {
        return each("max", columns);
    }

    private DataFrame each(String function, String... names) {
        List<Column> columns = names.length > 0
                ? Trees.map(List.of(names), Column::new)
                : Trees.map(Trees.filter(frame.output(), column -> column.type().isNumeric()), Column::new);
        return aggregate(Trees.map(columns, column -> Column.call(function, column)));
    }

    private DataFrame aggregate(List<Column> aggregates) {
        return frame.derive(new UnresolvedSelect(
                Trees.concat(keys, Trees.map(aggregates, Column::expression)), keys, frame.analyzed()));
    }
}
