package dev.kindling.plan;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.kindling.rdd.RecordShape;
import dev.kindling.source.Table;
import dev.kindling.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives the same object for plans that compute the same rows, whatever their column ids and names. A node's fingerprint
 * is made once, from its own parts and its inputs' fingerprints, so comparing two never walks a tree.
 */
public final class Fingerprints {
    private static final class Fingerprint {
        final List<Object> parts;
        final int hash;

        Fingerprint(List<Object> parts) {
            this.parts = parts;
            hash = parts.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Fingerprint that && hash == that.hash && parts.equals(that.parts);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private final Map<LogicalPlan, Fingerprint> known =
            new MapMaker().weakKeys().makeMap();
    private final Interner<Fingerprint> interner = Interners.newWeakInterner();
    private final Map<Class<?>, RecordShape> shapes = new ConcurrentHashMap<>();

    /** A resolved plan's fingerprint. Aliases and instances have that of their input. */
    public Object of(LogicalPlan plan) {
        if (plan instanceof SubqueryAlias || plan instanceof Instance) {
            return of(plan.children().get(0));
        }
        Fingerprint fingerprint = known.get(plan);
        if (fingerprint == null) {
            List<Attribute> inputs = plan.children().stream()
                    .flatMap(child -> child.output().stream())
                    .toList();
            List<Object> parts = new ArrayList<>();
            addRecord(plan, Attribute.pairUp(inputs, Ints.asList(Rows.range(0, inputs.size()))), parts);
            // A subquery's parameters are columns from outside, which only their ids tell apart.
            plan.expressions()
                    .forEach(expression -> parts.addAll(Sets.difference(expression.references(), Set.copyOf(inputs))));
            fingerprint = interner.intern(new Fingerprint(parts));
            known.put(plan, fingerprint);
        }
        return fingerprint;
    }

    private void addRecord(Object record, Map<Attribute, Integer> positions, List<Object> parts) {
        parts.add(record.getClass());
        for (Object component : shapes.computeIfAbsent(
                        record.getClass(), type -> RecordShape.of(type).orElseThrow())
                .split(record)) {
            add(component, positions, parts);
        }
    }

    /** What is neither plan nor expression goes by its own {@code equals}: identity, for lambdas, RDDs and batches. */
    private void add(@Nullable Object part, Map<Attribute, Integer> positions, List<Object> parts) {
        if (part instanceof LogicalPlan input) {
            parts.add(of(input));
        } else if (part instanceof Attribute column) {
            parts.add(positions.containsKey(column) ? positions.get(column) : column.type());
        } else if (part instanceof Alias alias) {
            add(alias.value(), positions, parts);
        } else if (part instanceof Expression && !(part instanceof Literal)) {
            addRecord(part, positions, parts);
        } else if (part instanceof List<?> list) {
            parts.add(list.size());
            list.forEach(element -> add(element, positions, parts));
        } else {
            parts.add(part instanceof Table table ? table.version() : part);
        }
    }
}
