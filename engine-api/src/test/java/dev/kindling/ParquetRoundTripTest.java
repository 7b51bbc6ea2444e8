package dev.kindling;

import static dev.kindling.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.DecimalType;
import dev.kindling.types.IntervalType;
import dev.kindling.types.MapType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import dev.kindling.vector.Micros;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetRoundTripTest {
    private static final List<DataType> LEAVES = Stream.of(
                    "boolean",
                    "tinyint",
                    "smallint",
                    "int",
                    "bigint",
                    "float",
                    "double",
                    "string",
                    "binary",
                    "date",
                    "timestamp",
                    "timestamp_ntz",
                    "decimal(7,2)",
                    "decimal(18,4)",
                    "decimal(38,10)",
                    "interval year to month",
                    "interval day to second",
                    "void")
            .map(DataType::fromDDL)
            .toList();
    private static final List<String> CODECS = List.of("snappy", "zstd", "gzip", "lz4", "lz4_raw", "none");

    @AutoClose
    private final Session session = Session.create();

    @TempDir
    private Path folder;

    @Test
    void randomNestedRowsComeBackAsTheyWere() {
        for (int seed = 0; seed < 90; seed++) {
            Random random = new Random(seed);
            StructType schema = randomStruct(random, 3);
            int variety = 1 << random.nextInt(20);
            List<Row> rows = Stream.generate(() -> randomRow(schema, new Random(random.nextInt(variety))))
                    .limit(seed % 10 == 0 ? 9000 : random.nextInt(300))
                    .toList();
            String path = folder.resolve("t" + seed).toString();
            session.conf().set("kindling.batch.rows", String.valueOf(seed % 3 == 0 ? 4096 : 1 + random.nextInt(200)));
            DataFrame given = session.createDataFrame(rows, schema);
            given.write()
                    .option("compression", CODECS.get(seed % CODECS.size()))
                    .parquet(path);
            session.conf().set("kindling.batch.rows", String.valueOf(1 + random.nextInt(500)));
            DataFrame read = session.read().parquet(path);
            assertThat(read.schema()).as("seed " + seed).isEqualTo(schema);
            assertThat(comparable(read.collectAsList())).as("seed " + seed).isEqualTo(comparable(rows));
        }
    }

    @Test
    void longListsSpanPagesAndRowGroups() {
        DataFrame given = session.range(140_000)
                .selectExpr(
                        "id",
                        "if(id % 7 = 0, null, transform(sequence(0, id % 19), i -> if(i = 3, null, concat('s', id * i)))) AS words",
                        "named_struct('a', id % 5, 'b', if(id % 3 = 0, null, id * 0.5d)) AS pair")
                .coalesce(1);
        String path = folder.resolve("long").toString();
        given.write().parquet(path);
        for (String condition : List.of("true", "id % 1000 = 1", "id > 135000", "id IN (5, 70001, 139999)")) {
            String digest = "bit_xor(xxhash64(id, words, pair))";
            assertThat(session.read()
                            .parquet(path)
                            .filter(condition)
                            .selectExpr(digest)
                            .collectAsList())
                    .isEqualTo(given.filter(condition).selectExpr(digest).collectAsList());
        }
    }

    @Test
    void writesPartitionsAndNoRows() {
        String path = folder.resolve("parts").toString();
        session.range(10)
                .selectExpr("id", "id % 2 AS odd")
                .write()
                .partitionBy("odd")
                .parquet(path);
        assertThat(session.read().parquet(path).filter(col("odd").equalTo(1)).count())
                .isEqualTo(5);
        String empty = folder.resolve("empty").toString();
        session.range(0).write().parquet(empty);
        assertThat(session.read().parquet(empty).schema().catalogString()).isEqualTo("struct<id:bigint>");
        assertThat(session.read().parquet(empty).count()).isZero();
    }

    /** Lists of plain values, in which bytes compare by content and the two zeros differ. */
    private static @Nullable Object comparable(@Nullable Object value) {
        if (value instanceof Row row) {
            return IntStream.range(0, row.size())
                    .mapToObj(at -> comparable(row.get(at)))
                    .toList();
        } else if (value instanceof Collection<?> all) {
            return all.stream().map(ParquetRoundTripTest::comparable).toList();
        } else if (value instanceof Map<?, ?> map) {
            return Arrays.asList(comparable(map.keySet()), comparable(map.values()));
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    private static StructType randomStruct(Random random, int depth) {
        return new StructType(IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(at -> new StructField("f \"é" + at, randomType(random, depth), true))
                .toList());
    }

    private static DataType randomType(Random random, int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(7)) {
            case 0 -> new ArrayType(randomType(random, depth - 1), true);
            case 1 ->
                new MapType(
                        random.nextBoolean() ? SimpleType.STRING : SimpleType.LONG,
                        randomType(random, depth - 1),
                        true);
            case 2 -> randomStruct(random, depth - 1);
            default -> LEAVES.get(random.nextInt(LEAVES.size()));
        };
    }

    private static Row randomRow(StructType type, Random random) {
        return Row.of(type.fieldTypes().stream()
                .map(field -> nullOrValue(field, random))
                .toArray());
    }

    private static @Nullable Object nullOrValue(DataType type, Random random) {
        return type == SimpleType.NULL || random.nextInt(5) == 0 ? null : randomValue(type, random);
    }

    private static Object randomValue(DataType type, Random random) {
        long number = random.nextLong() >> random.nextInt(64);
        if (type instanceof StructType struct) {
            return randomRow(struct, random);
        } else if (type instanceof ArrayType array) {
            return Stream.generate(() -> nullOrValue(array.elementType(), random))
                    .limit(random.nextInt(4))
                    .toList();
        } else if (type instanceof MapType map) {
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (int left = random.nextInt(4); left > 0; left--) {
                entries.put(randomValue(map.keyType(), random), nullOrValue(map.valueType(), random));
            }
            return entries;
        } else if (type instanceof DecimalType decimal) {
            BigInteger unscaled =
                    new BigInteger(random.nextInt(130), random).mod(BigInteger.TEN.pow(decimal.precision()));
            return new BigDecimal(number < 0 ? unscaled.negate() : unscaled, decimal.scale());
        } else if (type instanceof IntervalType interval) {
            return interval.isYearMonth() ? Period.ofMonths((int) number).normalized() : Micros.toDuration(number);
        }
        double real = List.of(Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, number / 7.0, number / 3.0)
                .get(random.nextInt(6));
        return switch ((SimpleType) type) {
            case BOOLEAN -> number < 0;
            case BYTE -> (byte) number;
            case SHORT -> (short) number;
            case INT -> (int) number;
            case FLOAT -> (float) real;
            case DOUBLE -> real;
            case STRING -> (number + "é😀").repeat(random.nextInt(6));
            case BINARY -> BigInteger.valueOf(number).pow(random.nextInt(12)).toByteArray();
            case DATE -> LocalDate.ofEpochDay(number >> 32);
            case TIMESTAMP -> Micros.toInstant(number);
            case TIMESTAMP_NTZ -> Micros.toClock(number);
            default -> number;
        };
    }
}
