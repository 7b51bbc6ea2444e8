package dev.kindling.examples;

import static dev.kindling.examples.Run.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void filesBecomeViewsUnderTheirNames() throws IOException {
        String sales = file("my sales.csv", "\uFEFFitem;amount\r\n007;5\r\n007;6\r\n");
        String items = file("a.jsonl", "{\"item\": \"007\", \"name\": \"Été\"}");

        assertThat(run(
                        "sql",
                        "SELECT name, sum(amount) total FROM my_sales JOIN items USING (item) GROUP BY ALL",
                        sales,
                        "--table",
                        "items=" + items))
                .isEqualTo(new Run(0, """
                +----+-----+
                |name|total|
                +----+-----+
                |Été |11   |
                +----+-----+
                """, ""));
    }

    @Test
    void aFolderIsReadInTheFormatOfItsFiles() {
        Path numbers = folder.resolve("numbers");
        try (Session session = Session.create()) {
            session.sql("SELECT id, id % 2 odd FROM range(5)")
                    .write()
                    .partitionBy("odd")
                    .parquet(numbers);
        }
        assertThat(run("sql", "-f", "csv", "SELECT sum(odd) n FROM numbers", numbers.toString())
                        .out())
                .isEqualTo("n\n2\n");
    }

    @Test
    void usersTextStaysText() {
        assertThat(run("sql", "-f", "csv", "SELECT '=1+1' `@a`, 'x,\"y\"' b, '' c, NULL::INT d, -5 e")
                        .out())
                .isEqualTo("\"'@a\",b,c,d,e\n\"'=1+1\",\"x,\"\"y\"\"\",\"\",,-5\n");
        assertThat(run("sql", "-f", "json", "SELECT 'a\"' a, NULL::INT b, array(1) c")
                        .out())
                .isEqualTo("{\"a\":\"a\\\"\",\"b\":null,\"c\":[1]}\n");
        assertThat(run("sql", "SELECT chr(27) || '[2J' a").out()).contains("|\uFFFD[2J|");
    }

    @Test
    void csvHasEveryRowInOrderAndATableSaysWhenItStops() {
        String query = "SELECT id FROM range(0, 50000, 1, 7) ORDER BY id DESC";
        assertThat(run("sql", "-f", "csv", query).out().lines().skip(1).map(Integer::valueOf))
                .hasSize(50_000)
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(run("sql", "-f", "csv", "SELECT id FROM range(0)").out()).isEqualTo("id\n");
        assertThat(run("sql", "--max-rows", "2", query).out()).endsWith("only showing top 2 rows\n");
    }

    @Test
    void plansArePrintedAsLinesAndStayOutOfData() {
        assertThat(run("sql", "CREATE TEMP VIEW v AS SELECT 1 a; EXPLAIN SELECT * FROM v")
                        .out())
                .startsWith("== Physical Plan ==\n");
        Run run = run("sql", "--explain", "-f", "csv", "SELECT 1 a");
        assertThat(run.out()).isEqualTo("a\n1\n");
        assertThat(run.err()).contains("== Optimized Logical Plan ==");
    }

    @Test
    void aReportIsAPageAndNeverReplacesAnInput() throws IOException {
        Path page = folder.resolve("job.html");
        assertThat(run("sql", "--report", page.toString(), "SELECT count(*) FROM range(9)")
                        .out())
                .contains("|9 ");
        assertThat(page).content().contains("HashAggregate");

        String book = file("book.txt", "words");
        assertThat(run("wordcount", "--report", book).exitCode()).isEqualTo(1);
        assertThat(Path.of(book)).hasContent("words");
    }

    @Test
    void aSettingThatIsChangedStaysOutOfTheData() {
        assertThat(run("sql", "-f", "csv", "SET TIME ZONE 'Asia/Tokyo'; SELECT hour(timestamp_seconds(0)) h")
                        .out())
                .isEqualTo("h\n9\n");
    }

    @Test
    void aResultIsSavedAsItsNameTellsAndReplacesNothing() throws IOException {
        for (String name : List.of("out.parquet", "out.tsv.gz", "out.jsonl.zst", "out.arrow")) {
            String saved = folder.resolve(name).toString();
            assertThat(run("sql", "SELECT 1 id, 'x' ID, 3 id_1", "-o", saved)).isEqualTo(new Run(0, "", ""));
            assertThat(run("sql", "SELECT 2 id", "-o", saved).err()).contains("PATH_ALREADY_EXISTS");
            assertThat(run("sql", "-f", "csv", "SELECT id, ID_2, id_1 FROM out", saved)
                            .out())
                    .isEqualTo("id,ID_2,id_1\n1,x,3\n");
        }
        assertThat(run("sql", "-f", "csv", "--write-option", "escapeFormulas=false", "SELECT '+47 1' a")
                        .out())
                .isEqualTo("a\n+47 1\n");
    }

    @Test
    void outputOptionsAreFollowedOrRefused() {
        Path table = folder.resolve("out.tsv");
        assertThat(run("sql", "SELECT 1 a; SELECT 2 b", "-o", table.toString()).err())
                .contains("exactly one query");
        assertThat(run("sql", "SELECT 1 a", "-f", "json", "-o", table.toString())
                        .err())
                .contains("leave out --format");
        assertThat(run("sql", "SELECT 1 a", "-o", table + ".parquet.gz").err()).contains("ends in .csv");
        assertThat(run("sql", "SELECT 1 a", "-f", "csv", "--write-option", "Encoding=UTF-16")
                        .err())
                .contains("needs --output");
        assertThat(folder).isEmptyDirectory();
        assertThat(run("sql", "SELECT 1 a, 2 b", "-o", table.toString(), "--write-option", "delimiter=|")
                        .exitCode())
                .isZero();
        assertThat(table).hasContent("a|b\n1|2");
    }

    @Test
    void theVersionIsPrinted() {
        assertThat(run("--version").out()).matches("Kindling \\d+\\.\\d+\\.\\d+\\S*\n");
    }

    @Test
    void standardInputIsAView() {
        InputStream keyboard = System.in;
        System.setIn(new ByteArrayInputStream("n\n1\n2\n".getBytes(UTF_8)));
        try {
            assertThat(run("sql", "-f", "csv", "--input-format", "csv", "SELECT sum(n) s FROM stdin", "-")
                            .out())
                    .isEqualTo("s\n3\n");
        } finally {
            System.setIn(keyboard);
        }
    }

    @Test
    void aScriptMayStartWithACommentAndEndInQuit() {
        assertThat(run("sql", "-f", "csv", "--total\nSELECT 1 a; quit; SELECT 2 b"))
                .isEqualTo(new Run(0, "a\n1\n", ""));
        assertThat(run("sql", "SELECT 1; SELECT * FROM 'trips.csv'").err())
                .contains("In statement 2", "parquet.`trips.parquet`");
    }

    @Test
    void anArgumentThatTheLocaleGarbledIsRefused() {
        Run run = run("sql", "SELECT 'caf\uFFFD'");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("LC_ALL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 +* FROM",
                "SELECT 'a",
                "SELECT 1 / (9999 - id) FROM range(10000)",
                "SELECT int('a\\nb')",
                "SELECT * FROM nowhere",
                " ; "
            })
    void aFailureIsOneLineAndPrintsNoRows(String query) {
        Run run = run("sql", "-f", "csv", query);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("[").hasLineCount(1);
    }

    @Test
    void filesThatShareANameOrHaveNoFormatAreRefused() throws IOException {
        assertThat(run("sql", "SELECT 1", file("a.csv", "x\n1"), file("a.json", "{\"x\": 1}"))
                        .err())
                .contains("Two files would be the view `a`");
        assertThat(run("sql", "SELECT 1", file("b.dat", "x")).err()).contains("--input-format");
        assertThat(run("sql", "SELECT 1", folder.resolve("gone").toString()).err())
                .contains("PATH_NOT_FOUND");
        assertThat(run("sql", "SELECT * FROM r_1_", file("r[1].csv", "x\n7")).out())
                .contains("|7 ");
        assertThat(run("sql", "SELECT 1", folder.toString()).err()).contains("--input-format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sql", "shell", "wordcount", "filters", "stages", "recovery", "orders", "sessions"})
    void eachCommandHasHelpAndRefusesAnUnknownOptionInOneLine(String command) {
        assertThat(run(command, "--help").out()).startsWith("Usage: run " + command);
        Run run = run(command, "--nonsense");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("run " + command + " --help").hasLineCount(1);
    }
}
