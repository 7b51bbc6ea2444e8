package dev.kindling.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.types.DataType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DictionaryVectorTest {
    @Test
    void nullEntriesAndNullRowsAreBothNullOnceFlat() {
        Map<String, List<Object>> samples = Map.of(
                "STRING",
                List.of("a", "bc"),
                "INT",
                List.of(1, 2),
                "DECIMAL(38, 0)",
                List.of(BigDecimal.ONE, BigDecimal.TEN.pow(30)),
                "ARRAY<INT>",
                List.of(List.of(1), List.of(2, 3)));
        samples.forEach((name, values) -> {
            DataType type = DataType.fromDDL(name);
            Vector entries = Vectors.of(type, Arrays.asList(values.get(0), null, values.get(1)));
            Vector coded = new DictionaryVector(entries, new int[] {2, 1, 0, 0, 1}, 5, new long[] {0b01000});
            Vector expected = Vectors.of(type, Arrays.asList(values.get(1), null, values.get(0), null, null));
            for (Vector flat :
                    List.of(coded.flatten(), coded.gather(Rows.range(0, 5), 5).flatten(), coded.compact())) {
                for (int row = 0; row < expected.size(); row++) {
                    assertThat(flat.isNull(row)).as(name).isEqualTo(expected.isNull(row));
                    assertThat(flat.isNull(row) || VectorOrder.compare(flat, row, expected, row) == 0)
                            .as(name)
                            .isTrue();
                }
                assertThat(VectorHash.ofRows(List.of(flat), 5)).isEqualTo(VectorHash.ofRows(List.of(coded), 5));
            }
        });
    }

    @Test
    void theFieldsOfANullStructAreNull() {
        Vector entries = new StructVector(List.of(new IntVector(new int[] {1, 2}, 2, null)), 2, null)
                .withNulls(new long[] {0b10});
        StructVector flat =
                (StructVector) new DictionaryVector(entries, new int[] {1, 0, 0}, 3, new long[] {0b100}).flatten();
        assertThat(IntStream.range(0, 3).filter(flat.fields().get(0)::isNull)).containsExactly(0, 2);
    }
}
