package dev.kindling.rdd;

import org.jspecify.annotations.Nullable;

/**
 * What an RDD is called: its operation and id, after the name that the application may give it at any time. It is apart
 * from the plan, since a lowered RDD must not keep that reachable.
 */
public final class RddLabel {
    private final String step;
    private volatile @Nullable String name;

    RddLabel(RddOperation operation, long id) {
        step = operation.name() + "[" + id + "]";
    }

    public @Nullable String name() {
        return name;
    }

    public void rename(@Nullable String newName) {
        name = newName;
    }

    @Override
    public String toString() {
        String given = name;
        return given == null ? step : given + " " + step;
    }
}
