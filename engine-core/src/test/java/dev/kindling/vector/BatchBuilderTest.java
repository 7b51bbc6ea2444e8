package dev.kindling.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class BatchBuilderTest {
    private static final List<DataType> TYPES = List.of(SimpleType.STRING);

    private final Random random = new Random(1);

    /** Its second entry is null. */
    private static Vector dictionary(String prefix, int size) {
        return Vectors.of(
                SimpleType.STRING,
                IntStream.range(0, size)
                        .mapToObj(entry -> entry == 1 ? null : prefix + entry)
                        .toList());
    }

    private Vector codes(Vector dictionary, int size) {
        long[] nulls =
                random.nextBoolean() ? null : random.longs(size / Long.SIZE + 1).toArray();
        return new DictionaryVector(
                dictionary, random.ints(size, 0, dictionary.size()).toArray(), size, nulls);
    }

    private static Vector nulls(int size) {
        return new ConstantVector(JavaValues.PLAIN.toVector(null, SimpleType.STRING), size);
    }

    private static Batch batchOf(Vector column) {
        return new Batch(List.of(column), column.size());
    }

    /** Appends the parts, and checks that the column that is built has their values. */
    private static Vector build(BatchBuilder builder, Vector... parts) {
        List<@Nullable String> expected = new ArrayList<>();
        for (Vector part : parts) {
            builder.append(batchOf(part));
            expected.addAll(Vectors.strings(part));
        }
        Vector built = builder.build().column(0);
        assertThat(Vectors.strings(built)).isEqualTo(expected);
        return built;
    }

    private static Vector build(Vector... parts) {
        return build(BatchBuilder.keepingCodes(TYPES, 0), parts);
    }

    @Test
    void rowsOfOneDictionaryKeepThatVeryOne() {
        Vector dictionary = dictionary("a", 5);
        assertThat(build(nulls(3), codes(dictionary, 70), nulls(64), codes(dictionary, 9)))
                .isInstanceOfSatisfying(
                        DictionaryVector.class,
                        coded -> assertThat(coded.dictionary()).isSameAs(dictionary));
    }

    @Test
    void aSuccessorSharesTheJoinedDictionary() {
        Vector first = dictionary("a", 5);
        Vector second = dictionary("b", 7);
        BatchBuilder builder = BatchBuilder.keepingCodes(TYPES, 0);
        DictionaryVector earlier = (DictionaryVector) build(builder, codes(first, 30), codes(second, 30));
        DictionaryVector later = (DictionaryVector) build(builder.successor(10), codes(second, 30), codes(first, 30));
        assertThat(later.dictionary()).isSameAs(earlier.dictionary());
    }

    @Test
    void tooManyEntriesOrPlainStringsEndTheCodes() {
        Vector large = dictionary("a", 1500);
        assertThat(build(codes(large, 4000), codes(dictionary("b", 1500), 4000)))
                .isInstanceOf(BytesVector.class);
        assertThat(build(codes(large, 4000), dictionary("c", 3), codes(large, 10)))
                .isInstanceOf(BytesVector.class);
    }

    @Test
    void nullsNeedNoEntry() {
        assertThat(build(nulls(65)).size()).isEqualTo(65);
        Vector none = new DictionaryVector(dictionary("a", 0), new int[0], 0, null);
        assertThat(Vectors.strings(build(none, nulls(3)).flatten())).containsExactly(null, null, null);
    }

    @Test
    void noAppendCopiesFarMoreThanItsOwnRows() {
        Vector wide = Vectors.of(SimpleType.STRING, List.of("x".repeat(100_000)));
        BatchBuilder builder = BatchBuilder.keepingCodes(TYPES, 0);
        // An owner appends for as long as the builder is small, and the plain string then makes all codes plain.
        while (builder.size() < 100_000 && builder.bytes() < 1 << 20) {
            builder.append(batchOf(new DictionaryVector(wide, new int[10], 10, null)));
        }
        builder.append(batchOf(dictionary("a", 1)));
        assertThat(builder.bytes()).isLessThan(100 << 20);
    }

    @Test
    void codesFillABuilderExactlyWhenTheirStringsWould() {
        Vector uneven = Vectors.of(SimpleType.STRING, Arrays.asList("", null, "ab", "x".repeat(900)));
        BatchBuilder coded = BatchBuilder.keepingCodes(TYPES, 0);
        BatchBuilder plain = new BatchBuilder(TYPES, 0);
        for (int round = 0; round < 20; round++) {
            Batch batch = batchOf(codes(uneven, 50));
            coded.append(batch);
            plain.append(batch);
            assertThat(coded.usesLessThan(plain.usedBytes())).isFalse();
            assertThat(coded.usesLessThan(plain.usedBytes() + 1)).isTrue();
        }
    }

    @Test
    void anyMixOfPiecesComesBackFromEachSuccessor() {
        List<Vector> dictionaries =
                List.of(dictionary("a", 1), dictionary("b", 4), dictionary("c", 90), dictionary("d", 2000));
        for (int round = 0; round < 200; round++) {
            BatchBuilder builder = BatchBuilder.keepingCodes(TYPES, random.nextInt(100));
            for (int generation = 0; generation < 3; generation++) {
                List<@Nullable String> expected = new ArrayList<>();
                for (int pieces = random.nextInt(5); pieces > 0; pieces--) {
                    int size = random.nextInt(200);
                    Vector piece = switch (random.nextInt(20)) {
                        case 0 -> dictionary("e", size);
                        case 1, 2, 3 -> nulls(size);
                        default -> codes(dictionaries.get(random.nextInt(dictionaries.size())), size);
                    };
                    int to = random.nextInt(size + 1);
                    int from = random.nextInt(to + 1);
                    builder.append(batchOf(piece), from, to);
                    expected.addAll(Vectors.strings(piece).subList(from, to));
                }
                Vector built = builder.build().column(0);
                builder = builder.successor(random.nextInt(100));
                assertThat(Vectors.strings(built)).isEqualTo(expected);
                assertThat(Vectors.strings(built.flatten())).isEqualTo(expected);
            }
        }
    }
}
