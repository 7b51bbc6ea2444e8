package dev.kindling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.primitives.Bytes;
import dev.kindling.error.KindlingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Files of text for the tests of CSV and JSON, and random rows to put into them. */
abstract class RecordFiles {
    static final String MALFORMED = "MALFORMED_RECORD_IN_PARSING";

    static final String ATOMS = "s STRING, b BOOLEAN, t TINYINT, i INT, l BIGINT, f FLOAT, d DOUBLE, m DECIMAL(12,3), "
            + "w DECIMAL(38,10), day DATE, at TIMESTAMP, clock TIMESTAMP_NTZ, span INTERVAL DAY TO SECOND, months INTERVAL YEAR TO MONTH";

    private static final List<String> PIECES = List.of(
            "a", "é", "😀", ",", ";", "\t", "|", "\"", "'", "\\", "\n", "\r", " ", "=", "@", "-", "+", "1", "#", "\\N",
            "NA", "\uFEFF", "{", "]", "\u0001");

    @AutoClose
    final Session session = Session.create();

    @TempDir
    Path folder;

    private int files;

    Path newPath(String suffix) {
        return folder.resolve("file" + files++ + suffix);
    }

    Path file(String text) {
        return file(text.getBytes(UTF_8));
    }

    Path file(byte[] bytes) {
        try {
            return Files.write(newPath(".data"), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void splitAt(int bytes) {
        session.conf().set("spark.sql.files.maxPartitionBytes", bytes);
    }

    static String types(DataFrame frame) {
        return frame.schema().catalogString();
    }

    static String randomText(Random random) {
        return random.ints(random.nextInt(5), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    /** Values of {@link #ATOMS}. */
    static List<@Nullable Object> randomAtoms(Random random) {
        Instant instant = Instant.EPOCH.plus(random.nextLong() >> (6 + random.nextInt(20)), ChronoUnit.MICROS);
        double[] doubles = {
            Double.longBitsToDouble(random.nextLong()),
            random.nextInt() / 100.0,
            random.nextDouble(),
            Double.NaN,
            Double.NEGATIVE_INFINITY
        };
        List<@Nullable Object> values = Arrays.asList(
                randomText(random),
                random.nextBoolean(),
                (byte) random.nextInt(),
                random.nextInt() >> random.nextInt(32),
                random.nextLong() >> random.nextInt(64),
                Float.intBitsToFloat(random.nextInt()),
                doubles[random.nextInt(doubles.length)],
                BigDecimal.valueOf(random.nextInt(), 3),
                new BigDecimal(new BigInteger(random.nextInt(120), random), 10),
                LocalDate.ofEpochDay(random.nextInt() >> (8 + random.nextInt(12))),
                instant,
                LocalDateTime.ofInstant(instant, ZoneOffset.UTC),
                Duration.ofMillis(random.nextInt()),
                Period.ofMonths(random.nextInt(999)).normalized());
        values.replaceAll(value -> random.nextInt(6) == 0 ? null : value);
        return values;
    }

    /** The text with a few bytes changed, dropped or repeated, and perhaps cut short. */
    static byte[] mutate(String text, Random random) {
        List<Byte> bytes = new ArrayList<>(Bytes.asList(text.getBytes(UTF_8)));
        byte[] special = "\"\",,\n\r\\{}[]:0.e- ".getBytes(UTF_8);
        for (int left = 1 + random.nextInt(3); left > 0 && !bytes.isEmpty(); left--) {
            int at = random.nextInt(bytes.size());
            switch (random.nextInt(8)) {
                case 0 -> bytes.subList(at, bytes.size()).clear();
                case 1 -> bytes.set(at, (byte) random.nextInt());
                case 2, 3 -> bytes.subList(at, at + 1).clear();
                default -> bytes.add(at, special[random.nextInt(special.length)]);
            }
        }
        return Bytes.toArray(bytes);
    }

    /** The rows, or nothing if the file is refused as bad input. Any other failure is the test's. */
    static Optional<List<Row>> rowsUnlessRefused(Supplier<DataFrame> read) {
        try {
            return Optional.of(read.get().collectAsList());
        } catch (KindlingException e) {
            assertThat(e.getCondition())
                    .as(Throwables.getStackTraceAsString(e))
                    .isIn(MALFORMED, "MALFORMED_CHARACTER_CODING", "AMBIGUOUS_CSV_LAYOUT", "COLUMN_ALREADY_EXISTS");
            return Optional.empty();
        }
    }
}
