package dev.kindling.rdd;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.scheduler.Barrier;
import java.util.ArrayList;
import java.util.List;

/** What the lowering of one RDD may use. The shuffles that it makes are kept for as long as that RDD is reachable. */
public final class RddScope {
    private final String label;
    private final Elements elements;
    private final List<Barrier<?, ?>> barriers = new ArrayList<>();

    RddScope(String label, Elements elements) {
        this.label = label;
        this.elements = elements;
    }

    /** The RDD's name and id, which its stages are called by. */
    String label() {
        return label;
    }

    Elements elements() {
        return elements;
    }

    @CanIgnoreReturnValue
    <B extends Barrier<?, ?>> B own(B barrier) {
        barriers.add(barrier);
        return barrier;
    }

    void free() {
        barriers.forEach(Barrier::abandon);
    }
}
