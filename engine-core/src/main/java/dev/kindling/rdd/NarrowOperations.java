package dev.kindling.rdd;

import com.google.common.collect.Iterators;
import dev.kindling.scheduler.Barrier;
import dev.kindling.scheduler.Node;
import dev.kindling.source.Location;
import dev.kindling.source.ReadSpec;
import dev.kindling.source.Table;
import dev.kindling.source.TaskContext;
import dev.kindling.store.Provenance;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BytesVector;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** The operations that need no shuffle. */
public final class NarrowOperations {
    private NarrowOperations() {}

    /** A list, cut into runs of nearly equal length. */
    public record Parallelize(List<Object> elements, int partitions) implements RddOperation {
        @Override
        public String name() {
            return "parallelize";
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            return Node.source(partitions, (partition, task) -> {
                int from = (int) ((long) partition * elements.size() / partitions);
                int to = (int) ((partition + 1L) * elements.size() / partitions);
                return new Cancellable<>(elements.subList(from, to).iterator(), task);
            });
        }
    }

    /** The lines of text files, as strings. */
    public record TextFile(ReadSpec spec, List<Table.Split> splits) implements RddOperation {
        @Override
        public String name() {
            return "textFile" + Location.describe(spec.paths());
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            return read(splits, TextFile::lines);
        }

        private static Iterator<Object> lines(Batch batch) {
            Object[] lines = new Object[batch.size()];
            Arrays.setAll(lines, ((BytesVector) batch.column(0))::getString);
            return Arrays.asList(lines).iterator();
        }
    }

    /** Pairs of a file's name and all its text. A batch of {@code splits} is one row with those two columns. */
    public record WholeTextFiles(ReadSpec spec, List<Table.Split> splits) implements RddOperation {
        @Override
        public String name() {
            return "wholeTextFiles" + Location.describe(spec.paths());
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            return read(
                    splits, file -> Iterators.singletonIterator(scope.elements().pair(text(file, 0), text(file, 1))));
        }

        private static String text(Batch file, int column) {
            return ((BytesVector) file.column(column)).getString(0);
        }
    }

    private static Node<Object> read(List<Table.Split> splits, Function<Batch, Iterator<Object>> elementsOf) {
        return Node.source(splits.size(), (partition, task) -> {
            Iterator<Batch> batches = task.closeAtEnd(splits.get(partition).open(TaskContext.of(task)))
                    .iterator();
            return new Cancellable<>(Iterators.concat(Iterators.transform(batches, elementsOf::apply)), task);
        });
    }

    /**
     * Any operation that makes each partition from the same partition of its parent: map, filter and the like.
     *
     * @param byPosition whether it must agree with another RDD on its parent's order, and so needs a {@link FixedOrder}
     */
    public record MapPartitions(String name, boolean byPosition, PartitionFunction<Object, Iterator<Object>> function)
            implements RddOperation {
        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            Node<Object> parent = parents.get(0);
            return parent.narrow((partition, task) -> function.run(
                    partition,
                    byPosition ? new FixedOrder(name, parent, partition, task) : parent.compute(partition, task)));
        }
    }

    /** The partitions of all parents. */
    public record Union() implements RddOperation {
        @Override
        public String name() {
            return "union";
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            return Node.union(parents);
        }
    }

    /** Neighbouring partitions joined. */
    public record Coalesce(int partitions) implements RddOperation {
        @Override
        public String name() {
            return "coalesce";
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            return parents.get(0).coalesce(partitions);
        }
    }

    /** Pairs each element with its position. A stage before it counts the partitions. */
    public record ZipWithIndex() implements RddOperation {
        @Override
        public String name() {
            return "zipWithIndex";
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            Node<Object> parent = parents.get(0);
            Barrier<Object, Long> sizes =
                    scope.own(new Barrier<>(scope.label(), parent, Barrier.Lifetime.RETAINED, task -> {
                        scope.enter("Count", task);
                        return task.runSettled(false, () -> count(parent.compute(task.partition(), task)));
                    }));
            return Node.of(parents, List.of(sizes), parent::partitionCount, (partition, task) -> {
                Provenance.noteUsedByPosition(task);
                long first = sizes.results().subList(0, partition).stream()
                        .mapToLong(Long::longValue)
                        .sum();
                return numbered(parent.compute(partition, task), first, 1, scope);
            });
        }
    }

    /** Pairs each element with a number of its own. Of n partitions, partition p gives p, p + n, p + 2n and so on. */
    public record ZipWithUniqueId() implements RddOperation {
        @Override
        public String name() {
            return "zipWithUniqueId";
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            Node<Object> parent = parents.get(0);
            return parent.narrow((partition, task) -> {
                Provenance.noteUsedByPosition(task);
                return numbered(parent.compute(partition, task), partition, parent.partitionCount(), scope);
            });
        }
    }

    private static Iterator<Object> numbered(Iterator<Object> elements, long first, int step, RddScope scope) {
        long[] seen = {0};
        return Iterators.transform(elements, element -> scope.elements().pair(element, first + step * seen[0]++));
    }

    public static long count(Iterator<?> elements) {
        long count = 0;
        for (; elements.hasNext(); elements.next()) {
            count++;
        }
        return count;
    }
}
