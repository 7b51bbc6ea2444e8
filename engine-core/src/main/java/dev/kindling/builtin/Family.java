package dev.kindling.builtin;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import dev.kindling.builtin.aggregate.AggregateFamily;
import dev.kindling.builtin.collection.CollectionFamily;
import dev.kindling.builtin.encoding.EncodingFamily;
import dev.kindling.builtin.math.MathFamily;
import dev.kindling.builtin.operator.OperatorFamily;
import dev.kindling.builtin.random.RandomNumbers;
import dev.kindling.builtin.string.StringFamily;
import dev.kindling.builtin.temporal.TemporalFamily;
import dev.kindling.function.FunctionDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The families of built-in functions, the most used first. A family's classes are read when a search first gets as far
 * as it, so all overloads of one name must be in one family.
 */
@SuppressWarnings("ImmutableEnumChecker") // The index is memoized, and immutable once made.
public enum Family {
    OPERATORS(OperatorFamily::holders),
    AGGREGATES(AggregateFamily::holders),
    STRINGS(StringFamily::holders),
    DATES_AND_TIMES(TemporalFamily::holders),
    MATH(MathFamily::holders),
    COLLECTIONS(CollectionFamily::holders),
    ENCODINGS(EncodingFamily::holders),
    RANDOM(() -> List.of(RandomNumbers.class));

    private final Supplier<ImmutableListMultimap<String, FunctionDefinition>> index;

    Family(Supplier<List<Class<?>>> holders) {
        index = Suppliers.memoize(() -> {
            ImmutableListMultimap.Builder<String, FunctionDefinition> byName = ImmutableListMultimap.builder();
            for (Class<?> holder : holders.get()) {
                FunctionDefinition.allIn(holder).forEach(function -> byName.put(function.name(), function));
            }
            return byName.build();
        });
    }

    /** This family's overloads by name. */
    public ImmutableListMultimap<String, FunctionDefinition> functions() {
        return index.get();
    }

    /** The overloads of a name in lower case, or none. */
    public static List<FunctionDefinition> find(String name) {
        for (Family family : values()) {
            if (family.functions().containsKey(name)) {
                return family.functions().get(name);
            }
        }
        return List.of();
    }

    public static List<String> allNames() {
        return Arrays.stream(values())
                .flatMap(family -> family.functions().keySet().stream())
                .toList();
    }
}
