package dev.kindling.operator.aggregate;

import dev.kindling.config.Settings;
import dev.kindling.eval.Evaluator;
import dev.kindling.memory.Reservation;
import dev.kindling.scheduler.Task;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.Vector;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Groups its input and aggregates each group. The partial phase hands its groups on whenever they grow large or memory
 * runs short, and stops looking keys up once it sees that they hardly repeat.
 */
public final class HashAggregator implements BatchSource {
    private static final int MOST_PARTIAL_GROUPS = 1 << 20;
    private static final int GROUPS_TO_JUDGE_BY = 1 << 18;
    private static final double POOR_REDUCTION = 0.9;

    private final BatchSource input;
    private final List<Evaluator> keys;
    private final Supplier<GroupTable> newTable;
    private final AggregationPhase phase;
    private final Reservation memory;
    private final int batchRows;
    private @Nullable GroupTable table;
    private int given;
    private boolean exhausted;
    private boolean steppedAside;

    public HashAggregator(
            BatchSource input,
            List<Evaluator> keys,
            List<DataType> keyTypes,
            List<Aggregator> aggregators,
            AggregationPhase phase,
            Task task) {
        this.input = input;
        this.keys = keys;
        this.phase = phase;
        newTable = () -> new GroupTable(keyTypes, aggregators);
        memory = task.newReservation("a hash aggregation");
        batchRows = task.settings().get(Settings.BATCH_ROWS);
    }

    @Override
    public @Nullable Batch next() {
        while (table == null || given == table.size()) {
            close();
            if (exhausted) {
                return null;
            }
            table = fill();
            given = 0;
        }
        int from = given;
        given = Math.min(table.size(), from + batchRows);
        return table.read(from, given, phase == AggregationPhase.PARTIAL);
    }

    private GroupTable fill() {
        GroupTable groups = newTable.get();
        long rows = 0;
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            List<Vector> rowKeys = Evaluator.evaluateAll(keys, batch);
            int[] ids = steppedAside ? groups.newGroups(rowKeys, batch.size()) : groups.groupsOf(rowKeys, batch.size());
            if (phase == AggregationPhase.FINAL) {
                groups.merge(batch, ids);
            } else {
                groups.add(batch, ids);
            }
            rows += batch.size();
            if (phase != AggregationPhase.PARTIAL) {
                memory.resize(groups.bytes());
                continue;
            }
            steppedAside |= groups.size() >= GROUPS_TO_JUDGE_BY && groups.size() > POOR_REDUCTION * rows;
            if (steppedAside || groups.size() >= MOST_PARTIAL_GROUPS || !memory.tryResize(groups.bytes())) {
                return groups;
            }
        }
        exhausted = true;
        return groups;
    }

    @Override
    public void close() {
        table = null;
        memory.close();
    }
}
