package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest extends RecordFiles {

    private DataFrameReader headed() {
        return session.read().option("header", true);
    }

    private DataFrameReader inferring() {
        return headed().option("inferSchema", true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n1,x\n2,y z\n",
                "\uFEFFid,name\r\n1,x\r\n2,y z",
                "id,name\r1,x\r2,y z\r",
                "\n\nid,name\n\n1,x\n  \n2,y z\n\n\n",
                " id , name \n1,x\n2,y z\n",
                "id;name\n1;x\n2;y z\n",
                "id\tname\n1\tx\n2\ty z\n",
                "id|name\n1|x\n2|y z\n",
                "id, name\n1, x\n2, y z\n",
                "sep=;\nid;name\n1;x\n2;y z\n",
                "\"id\", \"name\"\n\"1\", \"x\"\n 2 ,\"y z\" \n",
                ",\nid,name\n1,x\n2,y z\n"
            })
    void aFileAsPeopleSaveItReadsLikeACleanOneAtAnySplitSize(String text) {
        Path file = file(text);
        for (int size = 1; size <= text.length(); size += 1 + size / 4) {
            splitAt(size);
            DataFrame frame = inferring().csv(file);
            assertThat(types(frame)).isEqualTo("struct<id:int,name:string>");
            assertThat(frame.collectAsList()).containsExactly(Row.of(1, "x"), Row.of(2, "y z"));
        }
    }

    @Test
    void lineBreaksInQuotesAndStrayQuotesAreRightAtEverySplitSize() {
        String text = "a,b\n5\" nail,\"x\n1,2\n\"\n\"\n\",\"\"\"\n\"\"\"\n\",\",it\"s\r\n\"\",\"\r\n,\"\n";
        Path file = file(text);
        for (int size = 1; size <= text.length(); size++) {
            splitAt(size);
            assertThat(headed().csv(file).collectAsList())
                    .as("splits of %d bytes", size)
                    .containsExactly(
                            Row.of("5\" nail", "x\n1,2\n"),
                            Row.of("\n", "\"\n\""),
                            Row.of(",", "it\"s"),
                            Row.of("", "\r\n,"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "1 -2147483648>int",
                "1 2147483648>bigint",
                "1 2.5 1e5 NaN>double",
                "1e-05 3>double",
                "007 8>string",
                "12E3 1234>string",
                "+4420 1>string",
                "1234567890123456789012345 1>decimal(25,0)",
                "9007199254740993 0.5>decimal(17,1)",
                "0.30000000000000004 0.10000000000000001>double",
                "90071992547409.93 1>decimal(16,2)",
                "0.12345678901234567890123 1>decimal(24,23)",
                "1.0e999 1>string",
                "12,75 1>string",
                "1f 2>string",
                "TRUE false>boolean",
                "true 1>string",
                "2024-01-31 2024-2-1>date",
                "2024-02-30>string",
                "01/02/2024>string",
                "2024-01>string",
                "2024-01-31 2024-01-31T10:00:00+01:00>timestamp",
                "2024-01-31T10:00:00.123456789>string",
                "2024-03-31T02:30:00>string",
                "10:30>string",
                "NaN>string"
            })
    void inferenceNeverChangesAValue(String values, String type) {
        Path file = file("v\n\"" + values.replace(" ", "\"\n\"") + "\"\n");
        for (int size : new int[] {3, 1000}) {
            splitAt(size);
            DataFrame frame = inferring().option("timeZone", "Europe/Berlin").csv(file);
            assertThat(types(frame)).isEqualTo("struct<v:" + type + ">");
            assertThat(frame.collectAsList())
                    .zipSatisfy(Splitter.on(' ').splitToList(values), (row, text) -> assertKeeps(text, row.get(0)));
        }
    }

    @Test
    void inferenceSeesTheLastLine() {
        splitAt(100_000);
        DataFrame frame = inferring().csv(file("a,b\n" + "1,2\n".repeat(200_000) + "0.5,007\n"));
        assertThat(frame.selectExpr("sum(a)", "min(b)").collectAsList()).containsExactly(Row.of(200_000.5, "007"));
    }

    @Test
    void whatIsAmbiguousIsTextOrRefusedUntilAnOptionSettlesIt() {
        Path european = file("price;day;count\n12,75;01.02.2024;1.234\n");
        assertThat(inferring().csv(european).collectAsList()).containsExactly(Row.of("12,75", "01.02.2024", "1.234"));
        assertThat(inferring()
                        .option("decimalSeparator", ",")
                        .option("dateFormat", "dd.MM.yyyy")
                        .csv(european)
                        .collectAsList())
                .containsExactly(Row.of(12.75, LocalDate.of(2024, 2, 1), "1.234"));
        assertFails(
                MALFORMED,
                "'12,75' is not a DECIMAL",
                () -> headed().schema("price DECIMAL(9,2)").csv(european).count());
        assertFails("AMBIGUOUS_CSV_LAYOUT", "`sep`", () -> session.read().csv(file("1,5;2,5\n3,5;4,5\n")));
        for (String text : List.of("Sales\n\na,b\n1,2\n", "Sales,\n,\na,b\n1,2\n", "Sales\n\na;b\n1;2\n")) {
            assertThatThrownBy(() -> inferring().csv(file(text))).hasMessageContaining("`skipRows`");
            assertThat(inferring().option("skipRows", 2).csv(file(text)).collectAsList())
                    .containsExactly(Row.of(1, 2));
        }
        for (String encoding : List.of("windows-1252", "UTF-16")) {
            Path old = file("a,b\ncafé,1\n".getBytes(Charset.forName(encoding)));
            assertFails(
                    "MALFORMED_CHARACTER_CODING",
                    "`encoding`",
                    () -> headed().csv(old).count());
            assertThat(headed().option("encoding", encoding).csv(old).collectAsList())
                    .containsExactly(Row.of("café", "1"));
        }
    }

    @Test
    void aBlankThatIsNotAfterEverySeparatorIsPartOfItsValue() {
        assertThat(headed().csv(file("a,b\n1, x\n")).collectAsList()).containsExactly(Row.of("1", " x"));
        assertThat(headed().option("ignoreLeadingWhiteSpace", false)
                        .csv(file("a, b\n1, x\n"))
                        .collectAsList())
                .containsExactly(Row.of("1", " x"));
    }

    @Test
    void emptyAndRepeatedNamesAreToldApart() {
        assertThat(headed().csv(file("a,,A,a0,b\n")).columns()).containsExactly("a0_", "_c1", "A2", "a0", "b");
    }

    @Test
    void columnsAreMatchedByNameAndNoneIsDropped() throws IOException {
        Files.writeString(folder.resolve("1.csv"), "a,b\n1,x\n");
        Files.writeString(folder.resolve("2.csv"), "c;A\ntrue;2\n");
        DataFrame frame = inferring().csv(folder);
        assertThat(frame.collectAsList()).containsExactly(Row.of(1, "x", null), Row.of(2, null, true));
        Files.writeString(folder.resolve("3.csv"), "a\n3\n");
        assertThat(frame.count()).isEqualTo(3);
        for (String late : List.of("a\n007\n", "a,z\n1,2\n")) {
            Files.writeString(folder.resolve("4.csv"), late);
            assertFails("FAILED_READ_FILE", "4.csv is newer than the schema", frame::count);
        }
    }

    @Test
    void aSchemaPicksByNameOrRenamesButNeverSwaps() {
        Path file = file("a,b\n1,2\n");
        assertThat(headed().schema("b INT, a INT").csv(file).collectAsList()).containsExactly(Row.of(2, 1));
        assertThat(headed().schema("x INT, y INT").csv(file).collectAsList()).containsExactly(Row.of(1, 2));
        assertFails(
                "CSV_HEADER_MISMATCH",
                "[a, b]",
                () -> headed().schema("b INT, c INT").csv(file).count());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "INT>n/a",
                "INT>2147483648",
                "INT>1.0",
                "DOUBLE>1d",
                "DOUBLE>0x1p3",
                "DOUBLE>1e999",
                "DECIMAL(4,2)>1.234",
                "DATE>2024",
                "DATE>2024-01-02 10:00",
                "TIMESTAMP>10:30",
                "TIMESTAMP_NTZ>2024-01-02T10:00:00+01:00",
                "BOOLEAN>maybe"
            })
    void aBadValueFailsWhicheverColumnsTheQueryUses(String type, String value) {
        Path file = file("a,b\n\"x\ny\",\nz," + value + "\n");
        splitAt(7);
        assertFails(
                MALFORMED,
                file + ", line 4, column `b`: '" + value + "'",
                () -> headed().schema("a STRING, b " + type).csv(file).count());
    }

    @Test
    void theModesKeepOrCountMalformedRecords() {
        Path file = file("a,b\n1,\"x\"\"\"\nn/a,\"y\"\"\"\n3\n4,\"z\"!\n");
        DataFrameReader reader = headed().schema("a INT, b STRING");
        assertThat(reader.option("mode", "PERMISSIVE").csv(file).collectAsList())
                .containsExactly(
                        Row.of(1, "x\"", null, null),
                        Row.of(null, "y\"", "n/a,\"y\"\"\"", "column `a`: 'n/a' is not an INT"),
                        Row.of(3, null, "3", "1 field where the header has 2, in '3'"),
                        Row.of(4, "z", "4,\"z\"!", "text follows the closing quote of '\"z\"!'"));
        assertThat(reader.option("mode", "DROPMALFORMED").csv(file).count()).isEqualTo(1);
        assertThat(session.lastJob().orElseThrow().toString()).containsPattern("malformed records dropped\\W+3");
    }

    @Test
    void anUnclosedQuoteAndAnEndlessRecordAreRefusedInEveryMode() {
        Path file = file("a,b\n1,\"x\n" + "2,y\n".repeat(100_000));
        DataFrameReader lenient = headed().option("mode", "DROPMALFORMED");
        assertFails(
                MALFORMED,
                "line 2, column 3: the quote of '\"x' is never closed",
                () -> lenient.csv(file).count());
        assertFails(
                "VALUE_TOO_LARGE",
                "line 2",
                () -> lenient.option("maxRecordSize", "64k").csv(file).count());
        assertFails(MALFORMED, "more than 20480 fields", () -> headed().csv(file("a,".repeat(100_000))));
    }

    @Test
    void aDamagedFileIsRefusedOrReadTheSameAtAnySplitSize() {
        Random random = new Random(3);
        String text = "id,note,day\n1,\"a, \"\"b\"\"\nc\",2024-01-02\n2,é 5\" x,\n3.5,\"\n\",2024-03-04\r\n4, \"\",\n";
        for (int round = 0; round < 300; round++) {
            Path file = file(mutate(text, random));
            DataFrameReader reader = inferring().option("mode", round % 2 == 0 ? "PERMISSIVE" : "FAILFAST");
            splitAt(1000);
            Optional<List<Row>> whole = rowsUnlessRefused(() -> reader.csv(file));
            splitAt(3 + random.nextInt(20));
            assertThat(rowsUnlessRefused(() -> reader.csv(file)))
                    .as("round %d", round)
                    .isEqualTo(whole);
        }
    }

    /** The value is not null. A string is the very text, and a number is that of the text, or the double nearest to it. */
    private static void assertKeeps(String text, @Nullable Object value) {
        assertThat(value).as(text).isNotNull();
        if (value instanceof String) {
            assertThat(value).isEqualTo(text);
        } else if (value instanceof Double) {
            assertThat(value).isEqualTo(Double.valueOf(text));
        } else if (value instanceof Boolean) {
            assertThat(value).isEqualTo(Boolean.valueOf(text));
        } else if (value instanceof Number) {
            assertThat(new BigDecimal(value.toString())).isEqualByComparingTo(text);
        }
    }
}
