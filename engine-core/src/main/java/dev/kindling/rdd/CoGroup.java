package dev.kindling.rdd;

import dev.kindling.memory.Reservation;
import dev.kindling.scheduler.Node;
import dev.kindling.scheduler.Task;
import dev.kindling.tree.Trees;
import dev.kindling.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gathers the values of each key from all parents. An element is a pair of the key and an array with one list for each
 * parent. Grouping and all joins are built on it.
 *
 * @param shuffled for each parent, false if it is partitioned by {@code partitioner} already
 */
public record CoGroup(KeyPartitioner partitioner, List<Boolean> shuffled) implements RddOperation {
    @Override
    public String name() {
        return shuffled.size() == 1 ? "groupByKey" : "cogroup";
    }

    @Override
    public boolean shuffles(int parent) {
        return shuffled.get(parent);
    }

    @Override
    public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
        List<Node<Object>> sides = new ArrayList<>();
        for (int side = 0; side < parents.size(); side++) {
            Node<Object> parent = parents.get(side);
            sides.add(
                    shuffles(side)
                            ? ElementShuffle.byKey(parent, partitioner, scope, (pairs, task) -> pairs)
                                    .reader(false)
                            : parent);
        }
        return Node.of(sides, List.of(), partitioner::numPartitions, (partition, task) -> {
            ObjectIndex keys = new ObjectIndex();
            List<Side> gathered = Trees.map(sides, side -> new Side(side.compute(partition, task), keys, task));
            task.newReservation(name()).resize(keys.bytes());
            gathered.forEach(side -> side.order(keys.size()));
            return new Cancellable<>(
                    IntStream.range(0, keys.size())
                            .mapToObj(id -> {
                                List<?>[] groups = new List<?>[gathered.size()];
                                Arrays.setAll(groups, side -> gathered.get(side).group(id));
                                return scope.elements().pair(keys.key(id), groups);
                            })
                            .iterator(),
                    task);
        });
    }

    /** One parent's values in one list, which is ordered by key at the end: no key needs a list of its own till then. */
    private static final class Side {
        private final CompactList values = new CompactList();
        private int[] ids = new int[16];
        private int[] starts = new int[0];
        private int[] order = new int[0];

        Side(Iterator<Object> pairs, ObjectIndex keys, Task task) {
            Reservation memory = task.newReservation("grouping by key");
            int[] runIds = new int[ObjectIndex.RUN];
            while (pairs.hasNext()) {
                List<KeyValue<Object, Object>> run = Elements.nextRun(pairs, ObjectIndex.RUN, value -> true);
                if (values.size() + run.size() > ids.length) {
                    ids = Arrays.copyOf(ids, ids.length + ids.length / 2 + run.size());
                    memory.resize(8L * ids.length + values.bytes());
                }
                keys.number(run, runIds);
                System.arraycopy(runIds, 0, ids, values.size(), run.size());
                run.forEach(pair -> values.add(pair.value()));
            }
        }

        void order(int keyCount) {
            starts = Rows.bucketStarts(ids, values.size(), keyCount);
            order = Rows.orderByBucket(ids, values.size(), starts);
        }

        List<Object> group(int id) {
            List<Object> group = new ArrayList<>(starts[id + 1] - starts[id]);
            for (int at = starts[id]; at < starts[id + 1]; at++) {
                group.add(values.get(order[at]));
            }
            return group;
        }
    }
}
