package dev.kindling.key;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.types.SimpleType;
import dev.kindling.vector.DictionaryVector;
import dev.kindling.vector.JavaValues;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class KeyIndexTest {
    private static final List<DataType> TYPES = List.of(
            SimpleType.LONG,
            SimpleType.INT,
            SimpleType.STRING,
            SimpleType.DOUBLE,
            SimpleType.BOOLEAN,
            new DecimalType(38, 0));

    /** Ranges start small and widen from batch to batch, in both directions and up to the ends of a long. */
    private static @Nullable Object valueOf(DataType type, int bits, Random random) {
        long number = random.nextLong() >> (Long.SIZE - 1 - random.nextInt(bits + 1));
        if (bits % 3 == 2 && random.nextInt(8) == 0) {
            return null;
        }
        if (type instanceof DecimalType) {
            return BigDecimal.valueOf(number).multiply(BigDecimal.valueOf(number >> 20 | 1));
        }
        return switch ((SimpleType) type) {
            case LONG -> number;
            case INT -> (int) number;
            case DOUBLE -> (double) number;
            case BOOLEAN -> number < 0;
            default -> "key number " + number;
        };
    }

    @Test
    void keysAreNumberedAsAMapWouldNumberThem() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed * 7919L);
            List<DataType> types = Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size())))
                    .limit(random.nextInt(5))
                    .toList();
            KeyIndex index = new KeyIndex(types);
            KeyCursor adding = index.newCursor();
            Map<List<Object>, Integer> expected = new HashMap<>();
            for (int bits = 0; bits < Long.SIZE; bits += random.nextInt(9)) {
                List<List<Object>> rows = new ArrayList<>();
                for (int row = random.nextInt(1, 200); row > 0; row--) {
                    List<Object> key = new ArrayList<>();
                    for (DataType type : types) {
                        key.add(valueOf(type, bits, random));
                    }
                    rows.add(key);
                }
                List<Vector> columns = IntStream.range(0, types.size())
                        .mapToObj(column -> vectorOf(
                                Trees.map(rows, row -> row.get(column)), types.get(column), random.nextBoolean()))
                        .toList();
                assertThat(Arrays.copyOf(index.newCursor().find(columns, rows.size()), rows.size()))
                        .as("seed %s", seed)
                        .isEqualTo(rows.stream()
                                .mapToInt(row -> expected.getOrDefault(row, -1))
                                .toArray());
                assertThat(Arrays.copyOf(adding.add(columns, rows.size()), rows.size()))
                        .as("seed %s", seed)
                        .isEqualTo(rows.stream()
                                .mapToInt(row -> expected.computeIfAbsent(row, unused -> expected.size()))
                                .toArray());
            }
        }
    }

    private static Vector vectorOf(List<Object> values, DataType type, boolean coded) {
        List<Object> entries = coded ? Lists.reverse(new ArrayList<>(new LinkedHashSet<>(values))) : values;
        VectorBuilder builder = VectorBuilder.of(type, 0);
        entries.forEach(value -> JavaValues.PLAIN.append(builder, value, type, true));
        return coded
                ? new DictionaryVector(
                        builder.build(),
                        values.stream().mapToInt(entries::indexOf).toArray(),
                        values.size(),
                        null)
                : builder.build();
    }
}
