package dev.kindling.examples;

import static dev.kindling.examples.Run.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    @Test
    void wordsAreRunsOfLettersAndDigitsInAnyScript(@TempDir Path folder) throws IOException {
        String file = Files.writeString(
                        folder.resolve("a.txt"), "\uFEFFÉté, été—ÉTÉ! हिन्दी हिन्दी\r\n\r\n r2d2_r2d2 Огонь")
                .toString();
        String table = """
                +------+-----+
                |word  |count|
                +------+-----+
                |été   |3    |
                |r2d2  |2    |
                |हिन्दी|2    |
                |огонь |1    |
                +------+-----+
                """;

        assertThat(run("wordcount", file)).isEqualTo(new Run(0, table, ""));
        assertThat(run("wordcount", "--rdd", file)).isEqualTo(new Run(0, table, ""));
    }

    @Test
    void bothApisAgreeOnTheBundledText() {
        assertThat(run("wordcount").out())
                .contains("|the ")
                .isEqualTo(run("wordcount", "--rdd").out());
        assertThat(run("wordcount", "--explain").out())
                .contains("== Optimized Logical Plan ==", "Exchange hashpartitioning(word#2, 200)");
        assertThat(run("wordcount", "--explain", "--rdd").out()).contains("reduceByKey");
    }

    @Test
    void aMissingFileIsOneLine() {
        Run run = run("wordcount", "nowhere.txt");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).startsWith("[PATH_NOT_FOUND]").hasLineCount(1);
    }

    @Test
    void theFiltersBecomeOne() {
        assertThat(run("filters").out())
                .contains("Filter (isnotnull(c1#1) AND isnotnull(c2#2) AND NOT", "Scan ExistingRDD", "|  1|  2|  a|");
    }

    @Test
    void theGroupedCountHasTwoStages() {
        assertThat(run("stages").out())
                .contains("Exchange hashpartitioning(category#1, 200)", "[books,2]", "Job 1 ran 2 stages");
    }

    @Test
    void theOrdersAreCleanedJoinedAndPivoted() {
        assertThat(run("orders").out()).contains("""
                +------+-------+-------+-------+
                |region|2026-01|2026-02|2026-03|
                +------+-------+-------+-------+
                | north|  75.50| 120.00|   0.00|
                | south|   0.00|  19.99| 250.00|
                +------+-------+-------+-------+
                """, "|       5|   n/a|");
    }

    @Test
    void clicksAreCutIntoSessionsAtHalfAnHour() {
        assertThat(run("sessions").out())
                .contains(
                        "|ana    |1    |2026-05-04 09:00:00|25     |3     |/home > /shoes > /cart|",
                        "|ana    |2    |2026-05-04 14:10:00|2      |2     |/cart > /checkout     |",
                        "|ben    |2    |2026-05-04 09:36:00|0      |1     |/socks                |");
    }

    @Test
    void theLostPartitionAloneIsRecomputed() {
        assertThat(run("recovery").out())
                .contains("Recomputed: nothing", "Second run: {grass=(3,tinder), twigs=(4,kindling), wood=(2,fuel)}")
                .containsPattern("Recomputed: map output \\d of reduceByKey\\[\\d]\n");
    }
}
