package dev.kindling.physical;

import com.google.common.base.Suppliers;
import dev.kindling.config.Settings;
import dev.kindling.key.RowOrder;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.SortOrder;
import dev.kindling.rdd.Cancellable;
import dev.kindling.scheduler.Barrier;
import dev.kindling.scheduler.DataLost;
import dev.kindling.scheduler.Node;
import dev.kindling.scheduler.Task;
import dev.kindling.shuffle.BatchFormat;
import dev.kindling.shuffle.RangeSample;
import dev.kindling.shuffle.RowPartitioner;
import dev.kindling.shuffle.SliceSizes;
import dev.kindling.store.BlockSet;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.Vector;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The step before a range shuffle: a stage that stores its rows and samples their keys. So the input is computed once,
 * and the ranges are chosen from all of it.
 */
final class RangeBounds {
    private record Sampled(BlockSet<Batch> rows, RangeSample keys) implements Barrier.Stored {
        @Override
        public void free() {
            rows.free();
        }
    }

    private final ShuffleExchange exchange;
    private final Node<Batch> input;
    private final Settings settings;
    private final List<DataType> keyTypes;
    private final RowOrder order;
    private final Barrier<Batch, Sampled> barrier;
    private final Supplier<Batch> bounds = Suppliers.memoize(this::choose);

    RangeBounds(ShuffleExchange exchange, Node<Batch> input, Lowering lowering) {
        this.exchange = exchange;
        this.input = input;
        settings = lowering.settings();
        List<SortOrder> keys = Trees.map(exchange.partitioning().keys(), SortOrder.class::cast);
        keyTypes = Attribute.typesOf(keys);
        order = SortExec.rowOrder(keys, key -> keys.indexOf(key));
        barrier = new Barrier<>("Sample after " + exchange.input().name(), input, Barrier.Lifetime.JOB, this::sample);
    }

    private Sampled sample(Task task) {
        RangeSample sample = new RangeSample(keyTypes, task.partition());
        Function<Batch, List<Vector>> keys = exchange.keys(task);
        BlockSet<Batch> rows = BlockSet.write(
                new BatchFormat(exchange.types()),
                task,
                "shuffle",
                settings.get(Settings.SHUFFLE_TO_DISK),
                blocks -> input.compute(task.partition(), task).forEachRemaining(batch -> {
                    sample.add(new Batch(keys.apply(batch), batch.size()));
                    blocks.add(batch.compact(), task);
                }));
        return new Sampled(rows, sample);
    }

    /** Small data gets few ranges, since finding a row's range costs a comparison for each doubling. */
    private Batch choose() {
        List<Sampled> parts = barrier.results();
        long bytes = parts.stream().mapToLong(part -> part.rows().bytes()).sum();
        int most = exchange.partitioning().partitions();
        long wanted = SliceSizes.merges(settings) && !exchange.isFixed()
                ? 1 + (bytes - 1) / SliceSizes.target(bytes, settings)
                : most;
        return RangeSample.bounds(
                Trees.map(parts, Sampled::keys), keyTypes, order, (int) Math.max(1, Math.min(most, wanted)));
    }

    Node<Batch> sampledRows() {
        return Node.of(List.of(), List.of(barrier), input::partitionCount, (partition, task) -> {
            Sampled part = barrier.results().get(partition);
            return new Cancellable<>(
                    part.rows().blocks(e -> {
                        barrier.discard(partition, part);
                        return new DataLost(barrier, "Rows to be sorted were lost: " + e, e);
                    }),
                    task);
        });
    }

    RowPartitioner partitioner(Task task) {
        return RowPartitioner.byRange(exchange.keys(task), order, bounds.get());
    }
}
