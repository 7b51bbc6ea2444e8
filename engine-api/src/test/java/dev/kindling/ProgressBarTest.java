package dev.kindling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It replaces System.err")
class ProgressBarTest {
    private final PrintStream realConsole = System.err;
    private final ByteArrayOutputStream console = new ByteArrayOutputStream();

    @AutoClose
    final Session session = Session.builder().config("kindling.threads", 2).create();

    @BeforeEach
    void captureConsole() {
        System.setErr(new PrintStream(console, true, UTF_8));
    }

    @AfterEach
    void restoreConsole() {
        System.setErr(realConsole);
    }

    /** Two tasks, of which the first runs until the console says that the other is done, or for {@code patience}. */
    private Rdd<Integer> slow(Duration patience) {
        return session.parallelize(List.of(0, 1), 2).map(number -> {
            long deadline = System.nanoTime() + patience.toNanos();
            while (number == 0 && !console.toString(UTF_8).contains("1/2") && System.nanoTime() < deadline) {
                Thread.sleep(10);
            }
            return number;
        });
    }

    @Test
    void itIsOffByDefault() {
        assertThat(slow(Duration.ofMillis(800)).collect()).hasSize(2);
        assertThat(console.size()).isZero();
    }

    @Test
    void aLongJobIsDrawnAndWiped() {
        session.conf().set("spark.ui.showConsoleProgress", true);
        assertThat(slow(Duration.ofSeconds(20)).collect()).hasSize(2);
        assertThat(console.toString(UTF_8))
                .contains("\rStage 1 [===============               ] 1/2 tasks, ")
                .matches("[^\n]*\r +\r");
    }

    @Test
    void itIsGoneBeforeTheFirstStreamedRow() throws InterruptedException {
        session.conf().set("spark.ui.showConsoleProgress", true);
        try (var rows = session.range(1L << 40).toLocalIterator()) {
            assertThat(rows.next()).isEqualTo(Row.of(0L));
            console.reset();
            Thread.sleep(800);
            assertThat(console.size()).isZero();
        }
    }
}
