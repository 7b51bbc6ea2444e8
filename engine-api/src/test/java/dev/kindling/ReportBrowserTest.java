package dev.kindling;

import static dev.kindling.Functions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in the headless Chromium that the environment variable names. */
@EnabledIfEnvironmentVariable(named = "KINDLING_CHROMIUM", matches = ".+")
class ReportBrowserTest {
    private static final String[] READABLE = {
        "boxesOverlap=false;",
        "linesCollide=false;",
        "textIsLegible=true;",
        "pageScrollsSideways=false;",
        "fewElements=true;",
        "bottlenecks=1;",
        "deadLinks=0;",
        "foreignElements=0;"
    };

    @AutoClose
    final Session session = Session.builder().config("kindling.threads", 4).create();

    @TempDir
    Path folder;

    @Test
    void twentyStagesAreReadable() throws Exception {
        DataFrame joined = session.range(100_000);
        for (int table = 1; table <= 18; table++) {
            joined = joined.join(session.range(90_000 + table).withColumn("v" + table, col("id")), "id");
        }
        assertThat(inspect(joined.groupBy(col("v1").mod(10)).count()::writeReport))
                .contains(READABLE)
                .contains("boxes=20;", "plans=4;");
    }

    @Test
    void anRddsStagesAreReadable() throws Exception {
        PairRdd<String, Integer> counts = ReportTest.wordCounts(session, "x").cache();
        assertThat(inspect(counts.join(ReportTest.wordCounts(session, "y")).sortByKey()::writeReport))
                .contains(READABLE)
                .contains("boxes=5;", "plans=1;");
    }

    @Test
    void tenThousandTasksAreReadableAndNamesStayText() throws Exception {
        session.conf().set("kindling.shuffle.toDisk", true);
        DataFrame frame = ReportTest.flaky(session, 10_000)
                .filter("value % 100 = 0")
                .toDF(ReportTest.HOSTILE)
                .distinct();
        assertThat(inspect(frame::writeReport))
                .contains(READABLE)
                .contains("failedMarks=1;", "spillsMarked=true;", "markupIsText=true;", "plans=4;");
        assertThat(session.lastJob().orElseThrow().tasks()).hasSizeGreaterThan(10_000);
    }

    /** The report's policy forbids scripts, so the copy that is inspected has none. */
    private String inspect(Consumer<Path> writeReport) throws Exception {
        Path page = folder.resolve("report.html");
        writeReport.accept(page);
        String script = Resources.toString(Resources.getResource(getClass(), "inspect-report.js"), UTF_8);
        Files.writeString(
                page,
                Files.readString(page)
                        .replaceFirst("<meta http-equiv[^>]*>", "")
                        .replace("</body>", "<script id='inspector'>" + script + "</script></body>"));
        List<String> command = new ArrayList<>(List.of(
                System.getenv("KINDLING_CHROMIUM"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile"),
                "--window-size=1366,768",
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root without it.
            command.add(1, "--no-sandbox");
        }
        Path output = folder.resolve("facts.txt");
        Path log = folder.resolve("browser.log");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(browser.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            browser.destroyForcibly();
        }
        return Files.readString(output);
    }
}
