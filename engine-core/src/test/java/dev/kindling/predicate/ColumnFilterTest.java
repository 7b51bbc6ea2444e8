package dev.kindling.predicate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.kindling.predicate.ColumnPredicate.Kind;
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
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnFilterTest {
    private static final ImmutableMap<DataType, Function<Long, Object>> VALUES = ImmutableMap.of(
            SimpleType.BOOLEAN,
            number -> number > 0,
            SimpleType.INT,
            Long::intValue,
            SimpleType.LONG,
            number -> number,
            SimpleType.DOUBLE,
            number -> number == 1 ? Double.NaN : number == 2 ? -0.0 : number / 3.0,
            SimpleType.STRING,
            String::valueOf,
            new DecimalType(38, 0),
            number -> BigDecimal.valueOf(number).pow(number % 64 == 9 ? 2 : 1).min(new BigDecimal("1e37")));

    @Test
    void selectsTheRowsThatEachPredicateAccepts() {
        Random random = new Random(1);
        for (int round = 0; round < 4000; round++) {
            DataType type = VALUES.keySet().asList().get(round % VALUES.size());
            List<ColumnPredicate> predicates = new ArrayList<>();
            for (int terms = 1 + random.nextInt(3); terms > 0; terms--) {
                Kind kind = List.of(Kind.values()).get(random.nextInt(Kind.values().length));
                int operands = switch (kind) {
                    case IS_NULL, IS_NOT_NULL -> 0;
                    case IN -> random.nextInt(30);
                    default -> 1;
                };
                predicates.add(new ColumnPredicate("c", type, kind, randomVector(type, operands, false, random)));
            }
            Vector values = randomVector(type, 100, random.nextBoolean(), random);
            Vector column = random.nextBoolean()
                    ? values
                    : new DictionaryVector(values, random.ints(100, 0, 100).toArray(), 100, null);
            Vector flat = column.flatten();
            int[] rows = new int[100];
            int count = new ColumnFilter(predicates).select(column, rows);
            assertThat(Arrays.copyOf(rows, count))
                    .as(predicates::toString)
                    .isEqualTo(IntStream.range(0, 100)
                            .filter(row -> predicates.stream().allMatch(predicate -> predicate.test(flat, row)))
                            .toArray());
        }
    }

    private static Vector randomVector(DataType type, int size, boolean withNulls, Random random) {
        VectorBuilder out = VectorBuilder.of(type, size);
        for (int row = 0; row < size; row++) {
            long number = switch (random.nextInt(24)) {
                case 0 -> Long.MIN_VALUE;
                case 1 -> Long.MAX_VALUE;
                case 2 -> random.nextLong();
                default -> random.nextInt(20) - 10;
            };
            JavaValues.PLAIN.append(
                    out,
                    withNulls && random.nextInt(5) == 0
                            ? null
                            : requireNonNull(VALUES.get(type)).apply(number),
                    type,
                    true);
        }
        return out.build();
    }
}
