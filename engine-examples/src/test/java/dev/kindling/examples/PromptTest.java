package dev.kindling.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.Row;
import dev.kindling.Session;
import dev.kindling.metrics.JobListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.impl.completer.NullCompleter;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromptTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    private Terminal typing(String keys) throws IOException {
        return new DumbTerminal("test", "dumb", new ByteArrayInputStream(keys.getBytes(UTF_8)), screen, UTF_8);
    }

    @Test
    void statementsArriveAsTypedAndPasswordsStayOutOfTheHistory() throws IOException {
        Path history = folder.resolve("history");
        List<String> scripts = new ArrayList<>();
        try (Terminal terminal =
                typing("SELECT 1 != 2,\n'a\\\\;';\nSELECT 'password';\n\\dt\n.tables\n\\q\nSELECT 3;\n")) {
            new Prompt(terminal, history, NullCompleter.INSTANCE).converse(scripts::add);
        }
        assertThat(scripts).containsExactly("SELECT 1 != 2,\n'a\\\\;';", "SELECT 'password';");
        assertThat(history).content().contains("SELECT 1 != 2").doesNotContain("password");
    }

    @Test
    void tabCompletesKeywordsViewsColumnsFunctionsAndSettings() throws IOException {
        List<String> scripts = new ArrayList<>();
        String keys = "sel\tregexp_ins\ts.Cate\t), unit\t, `un\t FROM sal\t s;\rSET spark.sql.shuffle.par\t=2;\r";
        try (Session session = Session.create();
                Terminal terminal = new DumbTerminal(
                        "test", "xterm", new ByteArrayInputStream(keys.getBytes(UTF_8)), screen, UTF_8)) {
            terminal.setSize(new Size(120, 40));
            session.sql("SELECT 1 AS category, 2 AS `unit price`, 3 AS salary").createOrReplaceTempView("sales");
            new Prompt(terminal, folder.resolve("history"), new Completion(session)).converse(scripts::add);
        }
        assertThat(scripts)
                .containsExactly(
                        "select regexp_instr(s.category), `unit price`, `unit price` FROM sales s;",
                        "SET spark.sql.shuffle.partitions=2;");
    }

    @Test
    void ctrlCCancelsOneStatementAndTheShellGoesOn() throws IOException {
        List<Row> results = new ArrayList<>();
        try (Session session = Session.create();
                Terminal terminal =
                        typing("SELECT sum(sin(id)) FROM range(1000000000000);\nSELECT nothing;\nSELECT 7;\n")) {
            session.addListener(new JobListener() {
                @Override
                public void onJobStart(int jobId, String description) {
                    terminal.raise(Terminal.Signal.INT);
                    session.removeListener(this);
                }
            });
            new Prompt(terminal, folder.resolve("history"), NullCompleter.INSTANCE)
                    .converse(script -> results.add(session.sql(script).first()));
        }
        assertThat(screen.toString(UTF_8)).contains("Cancelled.", "[UNRESOLVED_COLUMN");
        assertThat(results).containsExactly(Row.of(7));
    }
}
