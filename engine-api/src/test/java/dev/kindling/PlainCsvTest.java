package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cuts for plain records. Trimming has each field cut on its own, so each file can be read both ways. */
class PlainCsvTest {
    private static final List<String> ODD = List.of(
            "", "0", "007", "-5", "1.5", "123456789", "3000000000", "x", "\"12\"", "\"a,\nb\"", "1,2", "#", "\n");

    @AutoClose
    final Session session = Session.create();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void recordsCutInOneLoopGiveWhatOthersDo(String lineBreak) throws IOException {
        for (String odd : ODD) {
            Random random = new Random(odd.hashCode());
            StringBuilder text = new StringBuilder("a,b,c" + lineBreak);
            for (int line = 0; line < 2000; line++) {
                for (int field = 0; field < 3; field++) {
                    boolean isOdd = line > 600 && field != 1 && random.nextInt(300) == 0;
                    text.append(isOdd ? odd : random.nextInt(1000)).append(field < 2 ? "," : lineBreak);
                }
            }
            Path file = Files.writeString(folder.resolve("numbers.csv"), text);
            DataFrame plain = reader().csv(file);
            DataFrame trimmed =
                    reader().option("ignoreTrailingWhiteSpace", true).csv(file);
            assertThat(plain.collectAsList()).as(odd).hasSizeGreaterThan(1900).isEqualTo(trimmed.collectAsList());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|int",
                "-5|int",
                "007|string",
                "1x|string",
                "1.5|double",
                "3000000000|bigint",
                "1.0000000000000000001|decimal(22,19)"
            })
    void oneLateValueDecidesTheTypeOfAColumnOfWholeNumbers(String late, String type) throws IOException {
        Path file = Files.writeString(
                folder.resolve("late.csv"), "a,b\n" + "12,1\n".repeat(600) + "345,1\n".repeat(600) + late + ",1\n");
        assertThat(reader().csv(file).schema().apply("a").dataType().catalogString())
                .isEqualTo(type);
    }

    private DataFrameReader reader() {
        return session.read()
                .option("header", true)
                .option("inferSchema", true)
                .option("comment", "#")
                .option("mode", "DROPMALFORMED");
    }
}
