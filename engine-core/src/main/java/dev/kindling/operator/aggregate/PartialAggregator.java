package dev.kindling.operator.aggregate;

import dev.kindling.config.Settings;
import dev.kindling.eval.Evaluator;
import dev.kindling.scheduler.Task;
import dev.kindling.store.Allowance;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into states. It hands its groups on whenever they grow large or memory runs short, and stops looking keys
 * up once it sees that they hardly repeat.
 */
public final class PartialAggregator implements BatchSource {
    private static final int MOST_GROUPS = 1 << 20;
    private static final int GROUPS_TO_JUDGE_BY = 1 << 18;
    private static final double POOR_REDUCTION = 0.9;
    /** Bounds a state that grows with its rows, as it travels on as one value. */
    private static final long MOST_BYTES_PER_GROUP = 4 << 20;

    private final BatchSource input;
    private final Grouping grouping;
    private final Allowance memory;
    private final int batchRows;
    private @Nullable GroupTable table;
    private int given;
    private boolean exhausted;
    private boolean steppedAside;

    public PartialAggregator(BatchSource input, Grouping grouping, Task task) {
        this.input = input;
        this.grouping = grouping;
        memory = Allowance.of(task, "a hash aggregation");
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
        return table.read(from, given, true);
    }

    private GroupTable fill() {
        GroupTable groups = grouping.newTable();
        boolean grows = groups.growsWithRows();
        long rows = 0;
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            List<Vector> keys = Evaluator.evaluateAll(grouping.keys(), batch);
            groups.add(
                    batch, steppedAside ? groups.newGroups(keys, batch.size()) : groups.groupsOf(keys, batch.size()));
            rows += batch.size();
            long bytes = groups.bytes();
            boolean full = !memory.covers(bytes) || (grows && bytes / groups.size() > MOST_BYTES_PER_GROUP);
            int enoughToJudge = full ? GROUPS_TO_JUDGE_BY / 8 : GROUPS_TO_JUDGE_BY;
            steppedAside |= groups.size() >= enoughToJudge && groups.size() > POOR_REDUCTION * rows;
            if (steppedAside || full || groups.size() >= MOST_GROUPS) {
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
