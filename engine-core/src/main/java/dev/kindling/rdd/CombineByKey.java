package dev.kindling.rdd;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.kindling.memory.Reservation;
import dev.kindling.scheduler.Node;
import dev.kindling.scheduler.Task;
import dev.kindling.scheduler.UserCodeFailure;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds the values of each key into one: first within each map task, and then after the shuffle.
 *
 * @param shuffled false if the parent is partitioned by {@code partitioner} already
 */
public record CombineByKey(String name, Combiner combiner, KeyPartitioner partitioner, boolean shuffled)
        implements RddOperation {
    /** The user's three functions. */
    public interface Combiner extends Serializable {
        Object create(Object value, ElementCodec codec) throws Exception;

        Object add(Object combined, Object value) throws Exception;

        Object merge(Object combined, Object other) throws Exception;
    }

    @Override
    public boolean shuffles(int parent) {
        return shuffled;
    }

    @Override
    public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
        Node<Object> parent = parents.get(0);
        Elements elements = scope.elements();
        if (!shuffled) {
            return parent.narrow(
                    (partition, task) -> combine(parent.compute(partition, task), Phase.WHOLE, elements, task));
        }
        Node<Object> partial = ElementShuffle.byKey(
                        parent,
                        partitioner,
                        scope,
                        (pairs, task) -> Iterators.concat(new AbstractIterator<Iterator<Object>>() {
                            @Override
                            protected @Nullable Iterator<Object> computeNext() {
                                return pairs.hasNext() ? combine(pairs, Phase.PARTIAL, elements, task) : endOfData();
                            }
                        }))
                .reader(true);
        return partial.narrow(
                (partition, task) -> combine(partial.compute(partition, task), Phase.FINAL, elements, task));
    }

    private enum Phase {
        /** Values into partial results. It stops early when memory runs short, and is then run again on the rest. */
        PARTIAL,
        FINAL,
        WHOLE
    }

    private Iterator<Object> combine(Iterator<Object> pairs, Phase phase, Elements elements, Task task) {
        ObjectIndex index = new ObjectIndex();
        Reservation memory = task.newReservation(name);
        try {
            while (pairs.hasNext()) {
                take(Elements.asPair(pairs.next()), index, phase == Phase.FINAL, elements.codec());
                if (index.isDueForWeighing()) {
                    task.checkCancelled();
                    if (phase != Phase.PARTIAL) {
                        memory.resize(index.bytes());
                    } else if (!memory.tryResize(index.bytes())) {
                        break;
                    }
                }
            }
        } catch (Exception e) {
            throw UserCodeFailure.of(e);
        }
        if (phase == Phase.PARTIAL) {
            // The shuffle reserves these same objects as it takes them.
            memory.close();
        }
        return new Cancellable<>(index.pairs(elements), task);
    }

    private void take(KeyValue<Object, Object> pair, ObjectIndex index, boolean combined, ElementCodec codec)
            throws Exception {
        int known = index.size();
        int id = index.idOf(pair.key());
        if (id == known) {
            index.setValue(id, combined ? pair.value() : combiner.create(pair.value(), codec));
        } else {
            index.setValue(
                    id,
                    combined
                            ? combiner.merge(index.value(id), pair.value())
                            : combiner.add(index.value(id), pair.value()));
        }
    }
}
