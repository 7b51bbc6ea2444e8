package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.kindling.types.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written as CSV reads back the same, or is refused. */
class CsvWritingTest extends RecordFiles {
    @Test
    void fieldsAreThoseOfAnotherParserAcrossChunksAndTasks() throws IOException {
        Random random = new Random(1);
        List<Row> rows = IntStream.range(0, 30_000)
                .mapToObj(i -> Row.of("r" + i, randomText(random).repeat(i % 9000 == 7 ? 80_000 : 1)))
                .toList();
        Path file = newPath(".csv");
        session.createDataFrame(rows, StructType.fromDDL("a STRING, b STRING"))
                .write()
                .option("singleFile", true)
                .option("lineSep", "\r\n")
                .option("escapeFormulas", false)
                .csv(file);
        try (CsvReader<CsvRecord> oracle = CsvReader.builder().ofCsvRecord(file)) {
            assertThat(oracle.stream()
                            .map(record -> Row.of(record.getFields().toArray()))
                            .toList())
                    .isEqualTo(rows);
        }
        splitAt(200_001);
        assertThat(session.read().option("escapeFormulas", false).csv(file).collectAsList())
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "header=true",
                "quoteAll=true",
                "sep=;",
                "sep=::",
                "sep=§",
                "sep=-",
                "escape=\\",
                "quote='",
                "nullValue=NA",
                "nullValue=-999",
                "comment=#",
                "decimalSeparator=,",
                "encoding=UTF-16",
                "lineSep=\r\n",
                "compression=gzip",
                "compression=zstd",
                "timeZone=Europe/Amsterdam"
            })
    void whatIsWrittenReadsBackTheSame(String setting) {
        Random random = new Random(setting.hashCode());
        String[] option = setting.split("=", 2);
        List<Row> rows = Stream.generate(() -> Row.of(randomAtoms(random).toArray()))
                .limit(400)
                .toList();
        Path out = newPath("");
        session.createDataFrame(rows, StructType.fromDDL(ATOMS))
                .write()
                .option(option[0], option[1])
                .csv(out);
        splitAt(9001);
        boolean isForReading = !Set.of("quoteAll", "compression").contains(option[0]);
        assertThat(session.read()
                        .options(isForReading ? Map.of(option[0], option[1]) : Map.of())
                        .schema(ATOMS)
                        .csv(out)
                        .collectAsList())
                .isEqualTo(rows);
    }

    @Test
    void oneColumnKeepsItsNullsAndEmptyStrings() {
        Random random = new Random(2);
        List<Row> rows = IntStream.range(0, 2000)
                .mapToObj(i -> Row.of(new Object[] {i % 3 == 1 ? null : randomText(random)}))
                .toList();
        Path out = newPath(".csv.gz");
        session.createDataFrame(rows, StructType.fromDDL("s STRING"))
                .write()
                .option("singleFile", true)
                .csv(out);
        assertThat(session.read().csv(out).collectAsList()).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'sep=;'",
                "SELECT 'sep=', string(null)",
                "SELECT 'a;b', 'c;d'",
                "SELECT string(null) a, string(null) b"
            })
    void aFirstRowIsNeverTakenForLayout(String query) {
        Path out = newPath("");
        session.sql(query).write().csv(out);
        assertThat(session.read().csv(out).collectAsList())
                .isEqualTo(session.sql(query).collectAsList());
    }

    @Test
    void aWriteThatWouldNotReadBackIsRefused() {
        assertFails(
                "INVALID_OPTIONS",
                "would read back as null",
                () -> session.range(3).write().option("nullValue", 1).csv(newPath("")));
        assertFails(
                "INVALID_OPTIONS",
                "needs quotes",
                () -> session.sql("SELECT 'a,b'").write().option("quote", "").csv(newPath("")));
        assertFails(
                "MALFORMED_CHARACTER_CODING",
                "US-ASCII",
                () -> session.sql("SELECT 'é'")
                        .write()
                        .option("encoding", "ASCII")
                        .csv(newPath("")));
    }

    @Test
    void formulasAreWrittenAsTextAndBinaryAsBase64() {
        Path out = newPath(".csv");
        DataFrame frame =
                session.sql("SELECT '=1+1' AS `@a`, '-5' b, -5 c, \"'=x\" d, '' e, string(null) f, x'FB00' g");
        frame.write().option("singleFile", true).option("header", true).csv(out);
        assertThat(out).hasContent("\"'@a\",b,c,d,e,f,g\n\"'=1+1\",-5,-5,\"''=x\",\"\",,\"'+wA=\"\n");
        assertThat(session.read()
                        .option("header", true)
                        .schema(frame.schema())
                        .csv(out)
                        .collectAsList())
                .isEqualTo(frame.collectAsList());
    }
}
