package dev.kindling.operator.join;

import dev.kindling.config.Settings;
import dev.kindling.eval.Evaluator;
import dev.kindling.key.KeyCursor;
import dev.kindling.scheduler.Task;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.BooleanVector;
import dev.kindling.vector.ConstantVector;
import dev.kindling.vector.JavaValues;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.Rows;
import dev.kindling.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Probes a {@link JoinTable} with each batch of its input: all keys are looked up, and then the pairs are listed. */
public final class HashJoin implements BatchSource {
    private final BatchSource input;
    private final List<DataType> probeTypes;
    private final JoinKeys keys;
    private final JoinTable table;
    private final KeyCursor cursor;
    private final @Nullable Evaluator residual;
    private final JoinShape shape;
    private final Task task;
    private final int batchRows;
    private final BitSet matchedBuildRows = new BitSet();

    private @Nullable Batch probe;
    private int[] keyIds = new int[0];
    private byte[] matchedProbeRows = new byte[0];
    private int probeRow;

    /** How many of the current probe row's candidates have been listed. */
    private int listed;

    private int nextBuildRow;

    /** {@code residual} is the rest of the condition, over the columns of a pair. */
    public HashJoin(
            BatchSource input,
            List<DataType> probeTypes,
            JoinKeys keys,
            JoinTable table,
            @Nullable Evaluator residual,
            JoinShape shape,
            Task task) {
        this.input = input;
        this.probeTypes = probeTypes;
        this.keys = keys;
        this.table = table;
        this.residual = residual;
        this.shape = shape;
        this.task = task;
        cursor = table.index.newCursor();
        batchRows = task.settings().get(Settings.BATCH_ROWS);
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            task.checkCancelled();
            Batch result;
            if (probe != null) {
                result = probeRow < probe.size() ? nextPairs(probe) : finishProbe(probe);
            } else if (lookUpNext()) {
                continue;
            } else if (shape.buildRows() != JoinShape.Alone.NONE && nextBuildRow < table.rows.size()) {
                result = nextBuildRows();
            } else {
                return null;
            }
            if (result != null && result.size() > 0) {
                return result;
            }
        }
    }

    private boolean lookUpNext() {
        boolean nothingCanComeOut = table.rows.size() == 0 && shape.probeRows() != JoinShape.Alone.UNMATCHED;
        probe = nothingCanComeOut ? null : input.next();
        if (probe == null) {
            return false;
        }
        List<Vector> probeKeys = Evaluator.evaluateAll(keys.evaluators(), probe);
        keyIds = cursor.find(probeKeys, probe.size());
        long[] unmatchable = keys.unmatchable(probeKeys);
        for (int row = 0; unmatchable != null && row < probe.size(); row++) {
            keyIds[row] = Nulls.isSet(unmatchable, row) ? -1 : keyIds[row];
        }
        matchedProbeRows = new byte[shape.probeRows() == JoinShape.Alone.NONE ? 0 : probe.size()];
        probeRow = 0;
        return true;
    }

    private @Nullable Batch nextPairs(Batch rows) {
        boolean onePerRow = table.hasUniqueKeys()
                || (residual == null && !shape.pairs() && shape.buildRows() == JoinShape.Alone.NONE);
        int capacity = onePerRow ? rows.size() : batchRows;
        int[] probeRows = new int[capacity];
        int[] buildRows = new int[capacity];
        int count = onePerRow
                ? listFirstMatches(rows.size(), probeRows, buildRows)
                : listMatches(rows.size(), probeRows, buildRows);
        if (residual != null && count > 0) {
            int[] passing = new int[count];
            count = ((BooleanVector) residual.evaluate(pairs(rows, probeRows, buildRows, count))
                            .flatten())
                    .selectTrue(passing);
            probeRows = Rows.gather(probeRows, passing, count);
            buildRows = Rows.gather(buildRows, passing, count);
        }
        for (int i = 0; shape.probeRows() != JoinShape.Alone.NONE && i < count; i++) {
            matchedProbeRows[probeRows[i]] = 1;
        }
        for (int i = 0; shape.buildRows() != JoinShape.Alone.NONE && i < count; i++) {
            matchedBuildRows.set(buildRows[i]);
        }
        return shape.pairs() && count > 0 ? pairs(rows, probeRows, buildRows, count) : null;
    }

    /** The build rows are right only where keys are unique, which is the only case in which they are used. */
    private int listFirstMatches(int size, int[] probeRows, int[] buildRows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            probeRows[count] = row;
            buildRows[count] = keyIds[row];
            count += ~keyIds[row] >>> 31;
        }
        probeRow = size;
        return count;
    }

    private int listMatches(int size, int[] probeRows, int[] buildRows) {
        int count = 0;
        for (; probeRow < size; probeRow++, listed = 0) {
            int keyId = keyIds[probeRow];
            if (keyId < 0) {
                continue;
            }
            int end = table.firstPosition(keyId + 1);
            for (int position = table.firstPosition(keyId) + listed; position < end; position++, listed++) {
                if (count == probeRows.length) {
                    return count;
                }
                probeRows[count] = probeRow;
                buildRows[count++] = table.rowAt(position);
            }
        }
        return count;
    }

    private Batch pairs(Batch rows, int[] probeRows, int[] buildRows, int count) {
        Batch probed = table.hasUniqueKeys() ? rows.keep(probeRows, count) : rows.select(probeRows, count);
        return beside(probed.columns(), table.rows.gather(buildRows, count), count);
    }

    private Batch beside(List<Vector> probeColumns, List<Vector> buildColumns, int count) {
        return new Batch(
                shape.buildFirst()
                        ? Trees.concat(buildColumns, probeColumns)
                        : Trees.concat(probeColumns, buildColumns),
                count);
    }

    private @Nullable Batch finishProbe(Batch rows) {
        probe = null;
        if (shape.probeRows() == JoinShape.Alone.NONE) {
            return null;
        }
        for (int row = 0; shape.probeRows() == JoinShape.Alone.UNMATCHED && row < rows.size(); row++) {
            matchedProbeRows[row] ^= 1;
        }
        int[] wanted = new int[rows.size()];
        Batch alone = rows.keep(wanted, new BooleanVector(matchedProbeRows, rows.size(), null).selectTrue(wanted));
        return shape.pairs() ? beside(alone.columns(), nulls(table.rows.types(), alone.size()), alone.size()) : alone;
    }

    private Batch nextBuildRows() {
        int end = Math.min(table.rows.size(), nextBuildRow + batchRows);
        boolean matched = shape.buildRows() == JoinShape.Alone.MATCHED;
        int[] wanted = IntStream.range(nextBuildRow, end)
                .filter(row -> matchedBuildRows.get(row) == matched)
                .toArray();
        nextBuildRow = end;
        List<Vector> columns = table.rows.gather(wanted, wanted.length);
        return beside(shape.pairs() ? nulls(probeTypes, wanted.length) : List.of(), columns, wanted.length);
    }

    private static List<Vector> nulls(List<DataType> types, int count) {
        return Trees.map(types, type -> new ConstantVector(JavaValues.PLAIN.toVector(null, type), count));
    }
}
