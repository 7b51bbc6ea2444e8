package dev.kindling.function;

import dev.kindling.memory.PagedLongs;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** The columns of one accumulator, with a row for each group. The engine grows them, counts their bytes and ships them. */
public final class AggregateState {
    /** One column of state. */
    public interface Column {
        /** The type that it is shipped as. */
        DataType type();

        void ensure(int groups);

        long bytes();

        Vector export(int from, int to);
    }

    private record Longs(PagedLongs values) implements Column {
        @Override
        public DataType type() {
            return SimpleType.LONG;
        }

        @Override
        public void ensure(int groups) {
            values.ensure(groups);
        }

        @Override
        public long bytes() {
            return values.bytes();
        }

        @Override
        public Vector export(int from, int to) {
            return new LongVector(values.copy(from, to), to - from, null);
        }
    }

    private final List<Column> columns = new ArrayList<>();

    /** A column of longs, or of doubles as their bits, that are zero at first. */
    public PagedLongs longs() {
        return add(new Longs(new PagedLongs())).values();
    }

    public <C extends Column> C add(C column) {
        columns.add(column);
        return column;
    }

    public List<DataType> types() {
        return Trees.map(columns, Column::type);
    }

    public void ensure(int groups) {
        for (Column column : columns) {
            column.ensure(groups);
        }
    }

    public long bytes() {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    public List<Vector> export(int from, int to) {
        return Trees.map(columns, column -> column.export(from, to));
    }
}
