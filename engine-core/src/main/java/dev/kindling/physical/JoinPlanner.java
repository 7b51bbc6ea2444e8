package dev.kindling.physical;

import com.google.common.primitives.Ints;
import dev.kindling.config.Settings;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Notation;
import dev.kindling.tree.Trees;
import dev.kindling.vector.Rows;
import java.util.List;

/** Chooses how to run one join from estimated sizes. A shuffled join chooses again when the real ones are known. */
final class JoinPlanner {
    private final JoinSpec spec;
    private final Settings settings;

    JoinPlanner(JoinSpec spec, Settings settings) {
        this.spec = spec;
        this.settings = settings;
    }

    PhysicalPlan plan(PhysicalPlan left, double leftBytes, PhysicalPlan right, double rightBytes) {
        boolean smallerIsLeft = leftBytes < rightBytes;
        boolean hasKeys = !spec.leftKeys().isEmpty();
        for (boolean buildLeft : List.of(smallerIsLeft, !smallerIsLeft)) {
            if (spec.canShare(buildLeft) && (!hasKeys || (buildLeft ? leftBytes : rightBytes) <= mostShared())) {
                PhysicalPlan table = new BroadcastExchange(spec.keys(buildLeft), buildLeft ? left : right);
                return new JoinExec(spec, buildLeft, true, buildLeft ? table : left, buildLeft ? right : table);
            }
        }
        if (!hasKeys
                || (left.partitioning().equals(Partitioning.SINGLE)
                        && right.partitioning().equals(Partitioning.SINGLE))) {
            String reason = "a full join without equal keys must see all rows of both sides at once";
            return new JoinExec(
                    spec,
                    smallerIsLeft,
                    false,
                    Planner.inOnePartition(left, reason),
                    Planner.inOnePartition(right, reason));
        }
        // A side that is hashed by some of its keys already stays put, and the other follows it.
        Partitioning model = isHashedByKeys(left, true)
                ? left.partitioning()
                : isHashedByKeys(right, false) ? right.partitioning() : null;
        List<Expression> modelKeys = spec.keys(isHashedByKeys(left, true));
        List<Integer> used = model == null
                ? Ints.asList(Rows.range(0, modelKeys.size()))
                : Trees.map(model.keys(), modelKeys::indexOf);
        int partitions = model == null ? settings.get(Settings.SHUFFLE_PARTITIONS) : model.partitions();
        return new JoinExec(
                spec,
                smallerIsLeft,
                false,
                hashed(left, true, used, partitions),
                hashed(right, false, used, partitions));
    }

    /** A table takes several times the size of its rows, and a shared one must fit in memory whole. */
    private long mostShared() {
        long threshold = settings.get(Settings.BROADCAST_BYTES);
        return settings.isSet(Settings.BROADCAST_BYTES)
                ? threshold
                : Math.min(threshold, settings.get(Settings.MEMORY_LIMIT) / 16);
    }

    private boolean isHashedByKeys(PhysicalPlan side, boolean isLeft) {
        return side.partitioning().kind() == Partitioning.Kind.HASH
                && side.partitioning().clusters(spec.keys(isLeft));
    }

    private PhysicalPlan hashed(PhysicalPlan side, boolean isLeft, List<Integer> used, int partitions) {
        Partitioning wanted =
                new Partitioning(Partitioning.Kind.HASH, Trees.map(used, spec.keys(isLeft)::get), partitions);
        String reason = "the join needs rows with equal " + Notation.forNames().join(wanted.keys())
                + " from both sides in one task";
        return side.partitioning().equals(wanted)
                ? side
                : new ShuffleExchange(wanted, ShuffleExchange.Origin.ENSURE_REQUIREMENTS, reason, side);
    }
}
