package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.kindling.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest extends RecordFiles {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":1,\"b\":[\"x\"]}\n{\"a\":2}\n",
                "\uFEFF{\"b\":[\"\\u0078\"],\"\\u0061\":1}\r\n\r\n { \"a\" : 2 , \"b\" : null } ",
                "{\"a\":1,\"b\":[\"x\"]}\r{'a':2}\r",
                "[{\"a\":1,\"b\":[\"x\"]},{\"a\":2}]",
                "\uFEFF[\n {\n  \"a\": 1,\n  \"b\": [\n\"x\"]\n },\n {\"a\": 2}\n]\n",
                "{\n  \"a\": 1,\n  \"b\": [\"x\"]\n}\n{\n  \"a\": 2\n}\n",
                "{\"a\":1,\"b\":[\"x\"]} {\"a\":2}",
                "{\"a\":1,\"b\":[\"x\"]}\n[]\n[{\"a\":2}]\n"
            })
    void linesAndDocumentsReadAlikeAtEverySplitSize(String text) {
        Path file = file(text);
        for (int size = 1; size <= text.length(); size++) {
            splitAt(size);
            assertThat(session.read().json(file).collectAsList())
                    .as("splits of %d bytes", size)
                    .containsExactly(Row.of(1L, List.of("x")), Row.of(2L, null));
        }
    }

    @Test
    void whatIsWrittenReadsBackTheSameAsLinesAndAsOneArray() throws IOException {
        Random random = new Random(1);
        String schema = "row STRUCT<" + ATOMS
                + ">, lists ARRAY<ARRAY<STRING>>, byKey MAP<STRING, INT>, byNumber MAP<INT, STRING>";
        List<Row> rows = IntStream.range(0, 4000)
                .mapToObj(i -> Row.of(
                        i % 7 == 0 ? null : Row.of(randomAtoms(random).toArray()),
                        Arrays.asList(
                                List.of(),
                                null,
                                Arrays.asList(randomText(random).repeat(i == 99 ? 100_000 : 1), null)),
                        Map.of(randomText(random), i),
                        i % 5 == 0 ? null : Map.of(i, "v")))
                .toList();
        Path out = newPath(".json");
        session.createDataFrame(rows, StructType.fromDDL(schema))
                .write()
                .option("singleFile", true)
                .json(out);
        splitAt(300_001);
        assertThat(session.read().schema(schema).json(out).collectAsList()).isEqualTo(rows);
        Path array = file("[" + String.join(",", Files.readAllLines(out)) + "]");
        assertThat(session.read().schema(schema).json(array).collectAsList()).isEqualTo(rows);
        assertThat(session.read().json(array).count()).isEqualTo(rows.size());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 2.5|double|1.0;2.5",
                "1 null|bigint|1;NULL",
                "1234567890123456789012345 1|decimal(25,0)|1234567890123456789012345;1",
                "9007199254740993 0.5|decimal(17,1)|9007199254740993.0;0.5",
                "1e999|string|1e999",
                "1 \"007\"|string|1;007",
                "true false|boolean|true;false",
                "[] [1] [2.5]|array<double>|[];[1.0];[2.5]",
                "{} {}|string|{};{}",
                "[1] {\"a\":1}|string|[1];{\"a\":1}",
                "{\"a\":[{\"x\":1}]} {\"b\":null,\"a\":[{\"y\":true,\"x\":0.5}]}|struct<a:array<struct<x:double,y:boolean>>,b:string>|{[{1.0, NULL}], NULL};{[{0.5, true}], NULL}"
            })
    void inferenceWidensWithoutChangingAValue(String values, String type, String shown) {
        splitAt(5);
        DataFrame frame = session.read().json(file("{\"v\":" + values.replace(" ", "}\n{\"v\":") + "}"));
        assertThat(types(frame)).isEqualTo("struct<v:" + type + ">");
        assertThat(String.join(";", Frames.linesOf(frame))).isEqualTo(shown);
    }

    @Test
    void inferenceSeesALateKeyAndMixedValuesKeepTheirText() {
        splitAt(100_000);
        DataFrame frame = session.read()
                .json(file("{\"a\":1.50}\n".repeat(50_000) + "{\"late\":1,\"a\":{ \"k\" : [1e3, \"a b\"] }}"));
        assertThat(frame.distinct().collectAsList())
                .containsExactlyInAnyOrder(Row.of("1.50", null), Row.of("{\"k\":[1e3,\"a b\"]}", 1L));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '^',
            value = {
                "{\"a\":\"12,75\"}|column `a`: '12,75' is not",
                "{\"s\":{\"n\":[1,2.5]}}|column `s.n`: '2.5' is not an INT",
                "{\"s\":7}|column `s`: '7' is no value",
                "{\"a\":1,\"a\":2}|column `a`: the object has this key twice",
                "{\"a\":1|column 7: expected ',' or '}'",
                "{\"z\":007}|column 6: expected a number without",
                "oops|column 1: expected a value but found 'oops'",
                "{\"t\":\"\\ud800\"}|column `t`"
            })
    void aMalformedRecordFailsWhicheverColumnsTheQueryUsesUnlessTheModeAllowsIt(String line, String message) {
        Path file = file("{\"a\":1}\n" + line + "\n{\"a\":3}\n");
        DataFrameReader reader = session.read().schema("a DECIMAL(9,2), s STRUCT<n: ARRAY<INT>>, t STRING");
        assertFails(
                MALFORMED,
                file + ", line 2, " + message,
                () -> reader.json(file).count());
        assertThat(reader.option("mode", "DROPMALFORMED").json(file).count()).isEqualTo(2);
        assertThat(reader.option("mode", "PERMISSIVE")
                        .json(file)
                        .selectExpr("_corrupt_record", "_corrupt_reason IS NULL")
                        .collectAsList())
                .containsExactly(Row.of(null, true), Row.of(line, false), Row.of(null, true));
    }

    @Test
    void optionsAllowWhatJsonDoesNot() {
        Path file = file("// note\n{a: 007, /* why */ \"b\": \"\\q\t\"}\n");
        DataFrameReader reader = session.read();
        for (String option : List.of(
                "allowComments",
                "allowUnquotedFieldNames",
                "allowNumericLeadingZeros",
                "allowBackslashEscapingAnyCharacter",
                "allowUnquotedControlChars")) {
            assertFails(MALFORMED, "expected", () -> reader.json(file));
            reader.option(option, true);
        }
        assertThat(reader.json(file).collectAsList()).containsExactly(Row.of("007", "q\t"));
    }

    @Test
    void aSchemaTakesKeysInAnotherCaseAndSecondsAsTimestamps() {
        assertThat(session.read()
                        .schema("id INT, at TIMESTAMP")
                        .json(file("{\"ID\":1,\"at\":60}\n{\"ID\":2,\"id\":3}"))
                        .collectAsList())
                .containsExactly(Row.of(1, Instant.ofEpochSecond(60)), Row.of(3, null));
    }

    @Test
    void anErrorNamesAHabitThatJsonForbids() {
        assertFails(MALFORMED, "`allowComments`", () -> session.read().json(file("// note\n{}")));
        assertFails(MALFORMED, "no comma before", () -> session.read().json(file("[{},\n]")));
    }

    @Test
    void limitsAreRefused() {
        assertFails(
                "VALUE_TOO_LARGE",
                "more than 200 deep",
                () -> session.read().json(file("{\"a\":" + "[".repeat(1_000_000))));
        assertFails(
                "VALUE_TOO_LARGE",
                "line 1",
                () -> session.read().option("maxRecordSize", "1k").json(file("[{\"a\":\"" + "x".repeat(9000))));
        String manyKeys =
                IntStream.range(0, 30_000).mapToObj(i -> "{\"k" + i + "\":1}\n").collect(Collectors.joining());
        assertFails("UNABLE_TO_INFER_SCHEMA", "map", () -> session.read().json(file(manyKeys)));
        assertFails(
                MALFORMED,
                "the end of the file",
                () -> session.read().option("mode", "DROPMALFORMED").json(file("[{\"a\":1},")));
    }

    @Test
    void aDamagedRecordIsRefusedOrReadAsFromJsonReadsIt() {
        Random random = new Random(2);
        String record = "{\"a\":-12.5e1,\"b\":[\"é\\n\\u00e9\",null],\"c\":{\"d\":true,\"e\":10}}";
        String schema = "a DOUBLE, b ARRAY<STRING>, c STRUCT<d: BOOLEAN, e: BIGINT>";
        int accepted = 0;
        for (int round = 0; round < 400; round++) {
            Path file = file(Bytes.concat("{}\n".getBytes(UTF_8), mutate(record + "\n" + record, random)));
            splitAt(round % 2 == 0 ? 1000 : 17);
            Optional<List<Row>> rows =
                    rowsUnlessRefused(() -> session.read().schema(schema).json(file));
            if (rows.isPresent()) {
                accepted++;
                assertThat(rowsUnlessRefused(() -> session.read().json(file))).isPresent();
                assertThat(rows.get())
                        .as("round %d", round)
                        .containsAll(session.read()
                                .text(file)
                                .where("trim(value) != ''")
                                .selectExpr("from_json(value, '" + schema + "', map('mode', 'FAILFAST')) r")
                                .select("r.*")
                                .collectAsList());
            } else {
                rowsUnlessRefused(
                        () -> session.read().option("mode", "PERMISSIVE").json(file));
            }
        }
        assertThat(accepted).isPositive();
    }
}
