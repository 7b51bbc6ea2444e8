package dev.kindling.builtin.aggregate;

import dev.kindling.error.KindlingException;
import dev.kindling.function.Accumulator;
import dev.kindling.function.AggregateState;
import dev.kindling.function.CallSite;
import dev.kindling.function.ListColumn;
import dev.kindling.key.RowOrder;
import dev.kindling.types.DataType;
import dev.kindling.types.StructType;
import dev.kindling.vector.ListBuilder;
import dev.kindling.vector.ListVector;
import dev.kindling.vector.StructVector;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.util.List;

/** The values of the rows that have the least or the greatest keys. */
final class Leaders implements Accumulator {
    private static final int MOST = 100_000;

    private final ListColumn rows;
    private final DataType resultType;
    private final RowOrder.Key order;
    private final int wanted;

    Leaders(AggregateState state, CallSite site) {
        if (!(site.arguments().get(2).value() instanceof Integer count) || count < 1 || count > MOST) {
            throw new KindlingException(
                    "DATATYPE_MISMATCH", "The count of " + site.name() + " must be from 1 to " + MOST + ".");
        }
        wanted = count;
        rows = state.add(new ListColumn(
                new StructType().add("value", site.argumentType(0), true).add("key", site.argumentType(1), true)));
        resultType = site.resultType();
        order = new RowOrder.Key(1, site.name().equals("min_by"), false);
    }

    @Override
    public void add(int[] groups, List<Vector> arguments, int count) {
        rows.add(groups, new StructVector(arguments.subList(0, 2), count, null));
    }

    @Override
    public void merge(int[] groups, List<Vector> states, int count) {
        rows.merge(groups, states.get(0));
    }

    @Override
    public Vector finish(int from, int to) {
        ListVector unsorted = rows.export(from, to);
        ListVector lists = ListOrder.sort(unsorted, ((StructVector) unsorted.elements()).fields(), List.of(order));
        StructVector pairs = (StructVector) lists.elements();
        ListBuilder results = (ListBuilder) VectorBuilder.of(resultType, to - from);
        for (int group = 0; group < to - from; group++) {
            int start = lists.start(group);
            int end = start;
            while (end < lists.end(group)
                    && end - start < wanted
                    && !pairs.field(1).isNull(end)) {
                end++;
            }
            results.elements().appendRange(pairs.field(0), start, end);
            if (end > start) {
                results.endList();
            } else {
                results.appendNull();
            }
        }
        return results.build();
    }
}
