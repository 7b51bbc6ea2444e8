package dev.kindling.shuffle;

import dev.kindling.key.RowOrder;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Keys drawn evenly from one map task's rows, from which the bounds of a range shuffle are chosen. */
public final class RangeSample {
    private static final int KEPT = 2048;

    private final List<DataType> types;
    private final SplittableRandom random;
    private BatchBuilder keys;

    /** About one row in this many is drawn. It doubles whenever the sample has grown too large. */
    private int step = 1;

    private long skip;

    public RangeSample(List<DataType> types, int mapPartition) {
        this.types = types;
        random = new SplittableRandom(mapPartition);
        keys = new BatchBuilder(types, 0);
    }

    public void add(Batch batch) {
        for (; skip < batch.size(); skip += 1 + random.nextLong(2L * step - 1)) {
            keys.append(batch, (int) skip, (int) skip + 1);
            if (keys.size() == KEPT) {
                Batch half = keys.build()
                        .select(IntStream.range(0, KEPT / 2).map(row -> 2 * row).toArray(), KEPT / 2);
                keys = new BatchBuilder(types, KEPT);
                keys.append(half);
                step *= 2;
            }
        }
        skip -= batch.size();
    }

    /** The upper bounds of all but the last of {@code partitions} ranges of about equal size. */
    public static Batch bounds(List<RangeSample> samples, List<DataType> types, RowOrder order, int partitions) {
        BatchBuilder all = new BatchBuilder(types, 0);
        IntStream.Builder steps = IntStream.builder();
        for (RangeSample sample : samples) {
            all.append(sample.keys.build());
            IntStream.range(0, sample.keys.size()).forEach(row -> steps.add(sample.step));
        }
        Batch keys = all.build();
        int[] weights = steps.build().toArray();
        double share = Arrays.stream(weights).asLongStream().sum() / (double) partitions;
        BatchBuilder bounds = new BatchBuilder(types, 0);
        long seen = 0;
        int previous = -1;
        for (int row : order.sort(keys)) {
            seen += weights[row];
            boolean due = bounds.size() < partitions - 1 && seen >= share * (bounds.size() + 1);
            if (due && (previous < 0 || order.compare(keys, previous, keys, row) != 0)) {
                bounds.append(keys, row, row + 1);
                previous = row;
            }
        }
        return bounds.build();
    }
}
