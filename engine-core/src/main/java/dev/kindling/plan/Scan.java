package dev.kindling.plan;

import com.google.common.primitives.Ints;
import dev.kindling.predicate.ColumnPredicate;
import dev.kindling.source.ReadSpec;
import dev.kindling.source.Table;
import dev.kindling.tree.Trees;
import dev.kindling.vector.Rows;
import java.util.List;

/**
 * A read of a table.
 *
 * @param columns the position in the table's schema of each output column
 * @param pushed conditions that the table may use to skip data
 */
public record Scan(
        List<Attribute> output, ReadSpec spec, Table table, List<Integer> columns, List<ColumnPredicate> pushed)
        implements Relation {
    public static Scan of(ReadSpec spec, Table table, ColumnIds ids) {
        return new Scan(
                ids.newColumns(table.schema()),
                spec,
                table,
                Ints.asList(Rows.range(0, table.schema().size())),
                List.of());
    }

    @Override
    public Relation withOutput(List<Attribute> attributes) {
        return new Scan(attributes, spec, table, columns, pushed);
    }

    @Override
    public Relation keepColumns(List<Integer> positions) {
        return new Scan(Trees.map(positions, output::get), spec, table, Trees.map(positions, columns::get), pushed);
    }

    @Override
    public String describe(Notation notation) {
        return "Relation " + notation.list(output) + " " + spec.format();
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
