package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionBasicsTest {
    @AutoClose
    final Session session =
            Session.builder().appName("Fish & <Chips>").master("local[3]").create();

    @TempDir
    Path folder;

    @Test
    void theMasterSetsTheThreadsUnlessTheirOwnSettingDoes() {
        assertThat(session.defaultParallelism()).isEqualTo(3);
        assertThat(session.conf().get("kindling.threads")).isEqualTo("3");
        session.conf().set("spark.master", "local");
        assertThat(session.defaultParallelism()).isEqualTo(1);
        session.conf().set("spark.master", "local[*]");
        assertThat(session.defaultParallelism()).isEqualTo(Runtime.getRuntime().availableProcessors());
        session.conf().set("kindling.threads", 5);
        session.conf().set("spark.master", "local[7]");
        assertThat(session.defaultParallelism()).isEqualTo(5);
        session.conf().unset("kindling.threads");
        assertThat(session.defaultParallelism()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"yarn", "spark://master:7077", "local[2,3]", "local[]", "local[-1]", ""})
    void anyOtherMasterIsRefused(String master) {
        assertFails(
                "INVALID_CONF_VALUE", "SparkBackend", () -> Session.builder().master(master));
    }

    @Test
    void aMasterNeedsAThread() {
        assertFails("INVALID_CONF_VALUE", "from 1", () -> Session.builder().master("local[0]"));
    }

    @Test
    void theVersionIsThatOfTheBuild() {
        assertThat(session.version()).matches("\\d+\\.\\d+\\.\\d+(-\\w+)?");
    }

    @Test
    void theApplicationsNameIsInTheTitleOfAReport() {
        Path page = folder.resolve("job.html");
        session.range(3).writeReport(page);
        assertThat(page).content(UTF_8).contains("<title>Fish &amp; &lt;Chips&gt; job report</title>");
    }

    @Test
    void anRddsNameShowsInItsLineageAndItsReportEvenIfItCameLate() {
        Rdd<Integer> numbers = session.parallelize(List.of(1, 2, 3), 2).cache();
        PairRdd<Integer, Integer> sums =
                numbers.keyBy(n -> n % 2).reduceByKey(Integer::sum).setName("sums");
        assertThat(numbers.name()).isNull();
        assertThat(numbers.setName("<raw>").name()).isEqualTo("<raw>");
        assertThat(sums.toDebugString()).contains("(2) sums reduceByKey[2]", "<raw> parallelize[0]");

        Path page = folder.resolve("job.html");
        sums.writeReport(page);
        assertThat(page)
                .content(UTF_8)
                .contains("<code>&lt;raw&gt; parallelize[0] (cached)", "<code>sums reduceByKey[2]");
        assertThat(sums.setName(null)).hasToString("reduceByKey[2]");
    }

    @Test
    void tasksSeeTheBroadcastObjectItselfUntilItIsDestroyed() {
        Object notSerializable = new Object();
        Broadcast<Object> shared = session.broadcast(notSerializable);
        Rdd<Object> seen = session.parallelize(List.of(1, 2)).map(n -> shared.value());
        shared.unpersist();
        assertThat(seen.collect()).containsExactly(notSerializable, notSerializable);
        assertThat(session.broadcast(null).value()).isNull();

        shared.destroy();
        assertFails("INTERNAL_ERROR_BROADCAST", "destroyed", seen::count);
        assertFails("INTERNAL_ERROR_BROADCAST", "destroyed", shared::destroy);
    }

    @Test
    void wholeFilesComeWithTheirNames() throws IOException {
        String large = "é\n".repeat(200_000);
        Files.writeString(folder.resolve("a b.txt"), "\uFEFFone\r\ntwo\n");
        Files.writeString(folder.resolve("empty.txt"), "");
        Files.writeString(folder.resolve("large.txt"), large);
        Files.writeString(folder.resolve("_SUCCESS"), "hidden");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("packed.gz")))) {
            out.write(large.getBytes(UTF_8));
        }
        String in = "file:" + folder.toUri().getPath();
        assertThat(session.wholeTextFiles(folder).collectAsMap())
                .isEqualTo(Map.of(
                        in + "a b.txt",
                        "one\r\ntwo\n",
                        in + "empty.txt",
                        "",
                        in + "large.txt",
                        large,
                        in + "packed.gz",
                        large));
        assertThat(session.wholeTextFiles(folder + "/*.txt", 100)
                        .glom()
                        .map(List::size)
                        .collect())
                .containsExactly(1, 1, 1);
    }

    @Test
    void wholeFilesMustExistAndBeUtf8() throws IOException {
        assertThat(session.wholeTextFiles(folder).count()).isZero();
        assertFails("PATH_NOT_FOUND", "nowhere", () -> session.wholeTextFiles(folder.resolve("nowhere")));
        Files.write(folder.resolve("latin.txt"), new byte[] {'a', '\n', (byte) 0xE9});
        assertFails("MALFORMED_CHARACTER_CODING", "line 2", session.wholeTextFiles(folder)::count);
    }
}
