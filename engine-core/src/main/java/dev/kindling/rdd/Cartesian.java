package dev.kindling.rdd;

import com.google.common.collect.Iterators;
import dev.kindling.error.KindlingException;
import dev.kindling.scheduler.Node;
import java.util.Iterator;
import java.util.List;

/** Pairs each element of the first parent with each of the second. There is a partition for each two of theirs. */
public record Cartesian() implements RddOperation {
    @Override
    public String name() {
        return "cartesian";
    }

    /** The number of partitions, for parents that have these. */
    public static int partitions(int left, int right) {
        KindlingException.require(
                (long) left * right <= Integer.MAX_VALUE,
                "The cartesian product of " + left + " and " + right
                        + " partitions would have too many. Coalesce the RDDs first.");
        return left * right;
    }

    @Override
    public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
        Node<Object> left = parents.get(0);
        Node<Object> right = parents.get(1);
        return Node.of(
                parents,
                List.of(),
                () -> partitions(left.partitionCount(), right.partitionCount()),
                (partition, task) -> {
                    int width = right.partitionCount();
                    StoredElements seconds = new StoredElements(
                            right.compute(partition % width, task),
                            scope.elements().codec(),
                            task);
                    Iterator<Object> firsts = left.compute(partition / width, task);
                    return new Cancellable<>(seconds.freedAfter(pairs(firsts, seconds, scope.elements())), task);
                });
    }

    private static Iterator<Object> pairs(Iterator<Object> firsts, StoredElements seconds, Elements elements) {
        return Iterators.concat(Iterators.transform(
                firsts, first -> Iterators.transform(seconds.read(), second -> elements.pair(first, second))));
    }
}
