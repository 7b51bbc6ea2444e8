package dev.kindling.operator.aggregate;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kindling.error.BadValue;
import dev.kindling.eval.Evaluator;
import dev.kindling.function.Accumulator;
import dev.kindling.function.AggregateState;
import dev.kindling.function.Argument;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.key.KeyCursor;
import dev.kindling.key.KeyIndex;
import dev.kindling.tree.Trees;
import dev.kindling.types.SimpleType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BooleanVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.Rows;
import dev.kindling.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate call. It hands the accumulator only the rows that count. */
final class Accumulation {
    private final Aggregator call;
    private final AggregateState state = new AggregateState();
    private final Accumulator accumulator;

    /** For a DISTINCT call: the pairs of a group and arguments that have been seen. */
    private final @Nullable KeyIndex seen;

    private final @Nullable KeyCursor seenCursor;

    Accumulation(Aggregator call) {
        this.call = call;
        accumulator = call.function().newAccumulator(state, call.site());
        seen = call.distinct()
                ? new KeyIndex(Trees.concat(
                        List.of(SimpleType.INT), Trees.map(call.site().arguments(), Argument::type)))
                : null;
        seenCursor = seen == null ? null : seen.newCursor();
    }

    AggregateState state() {
        return state;
    }

    long bytes() {
        return state.bytes() + (seen == null ? 0 : seen.bytes());
    }

    void add(Batch batch, int[] groups) {
        Batch input = batch;
        Vector groupColumn = new IntVector(groups, batch.size(), null);
        if (call.filter() != null) {
            int[] passing = new int[batch.size()];
            int count = ((BooleanVector) call.filter().evaluate(batch).flatten()).selectTrue(passing);
            input = batch.keep(passing, count);
            groupColumn = groupColumn.gather(passing, count);
        }
        if (input.size() == 0) {
            state.noteRows(groups, 0, false);
            return;
        }
        Batch rows = withoutRepeats(withoutNulls(new Batch(
                Trees.concat(List.of(groupColumn), Evaluator.evaluateAll(call.arguments(), input)), input.size())));
        // Flattened on demand: a count never looks at its arguments.
        List<Vector> arguments = Lists.transform(
                Ints.asList(Rows.range(1, rows.width())),
                column -> rows.column(column).flatten());
        int[] rowGroups = ((IntVector) rows.column(0)).values();
        state.noteRows(rowGroups, rows.size(), rows.size() == batch.size());
        guarded(() -> accumulator.add(rowGroups, arguments, rows.size()));
    }

    private Batch withoutNulls(Batch rows) {
        long[] nulls = null;
        for (int column = 1;
                column < rows.width() && !call.function().is(FunctionDefinition.Trait.TAKES_NULLS);
                column++) {
            nulls = Nulls.or(nulls, rows.column(column).nulls());
        }
        if (nulls == null) {
            return rows;
        }
        int[] present = new int[rows.size()];
        return rows.keep(present, Nulls.selectPresent(nulls, rows.size(), present));
    }

    private Batch withoutRepeats(Batch rows) {
        if (seen == null || seenCursor == null) {
            return rows;
        }
        int known = seen.size();
        int[] firsts = GroupTable.firstRows(seenCursor.add(rows.columns(), rows.size()), known, seen.size());
        return rows.keep(firsts, firsts.length);
    }

    void merge(List<Vector> states, int[] groups, int count) {
        state.noteStates(groups, states, count);
        guarded(() -> accumulator.merge(groups, Trees.map(states, Vector::flatten), count));
    }

    void finish(int from, int to, List<Vector> into) {
        guarded(() -> into.add(accumulator.finish(from, to)));
    }

    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (ArithmeticException e) {
            throw BadValue.overflow(call.site().resultType().sql()).in(call.label());
        } catch (BadValue e) {
            throw e.in(call.label());
        }
    }
}
