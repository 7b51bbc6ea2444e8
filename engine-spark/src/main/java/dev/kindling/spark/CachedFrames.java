package dev.kindling.spark;

import dev.kindling.plan.Analyzed;
import dev.kindling.plan.Fingerprints;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.store.CacheLevel;
import dev.kindling.tree.Nesting;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** The frames that Spark caches for a session. Any later plan that contains one reads it. */
final class CachedFrames implements AutoCloseable {
    private record Entry(Translation translation, Dataset<Row> rows, CacheLevel level) {
        void free() {
            if (translation.spark().isUsable()) {
                rows.unpersist();
            }
            translation.close();
        }
    }

    private final Fingerprints fingerprints = new Fingerprints();
    private final Map<Object, Entry> entries = new ConcurrentHashMap<>();

    static StorageLevel toSpark(CacheLevel level) {
        return StorageLevel.fromString(level.name());
    }

    private Object keyOf(Analyzed plan) {
        return Nesting.guard(plan.depth(), () -> fingerprints.of(plan.plan()));
    }

    /** A frame that is cached already keeps its level. */
    synchronized void add(Analyzed plan, CacheLevel level, Supplier<Translation> translate) {
        if (levelOf(plan).isEmpty()) {
            Translation translation = translate.get();
            entries.put(keyOf(plan), new Entry(translation, translation.frame().persist(toSpark(level)), level));
        }
    }

    void remove(Analyzed plan) {
        Optional.ofNullable(entries.remove(keyOf(plan))).ifPresent(Entry::free);
    }

    Optional<CacheLevel> levelOf(Analyzed plan) {
        return Optional.ofNullable(entries.get(keyOf(plan))).map(Entry::level);
    }

    /** Rows that were cached under other settings belong to another Spark session, and are not found. */
    Optional<Dataset<Row>> find(LogicalPlan plan, SparkSession spark) {
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        return Optional.ofNullable(entries.get(fingerprints.of(plan)))
                .filter(entry -> entry.translation.spark() == spark)
                .map(Entry::rows);
    }

    @Override
    public void close() {
        entries.values().forEach(Entry::free);
        entries.clear();
    }
}
