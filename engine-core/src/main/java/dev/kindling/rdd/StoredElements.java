package dev.kindling.rdd;

import com.google.common.collect.AbstractIterator;
import dev.kindling.scheduler.Task;
import dev.kindling.store.Buckets;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Elements that a task has set aside in their order. They move to disk when memory runs short. */
final class StoredElements {
    static final long BLOCK_BYTES = 32 << 10;

    private final Buckets<List<Object>> blocks;

    StoredElements(Iterator<Object> elements, ElementCodec codec, Task task) {
        blocks = Buckets.open(new ElementFormat(codec), task);
        ElementSizes.inBlocks(elements, BLOCK_BYTES).forEachRemaining(blocks::add);
    }

    Iterator<Object> read() {
        return SpilledPairs.elementsOf(blocks, 0);
    }

    /** Gives {@code results}, and then frees these elements. */
    Iterator<Object> freedAfter(Iterator<Object> results) {
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Object computeNext() {
                if (results.hasNext()) {
                    return results.next();
                }
                blocks.close();
                return endOfData();
            }
        };
    }
}
