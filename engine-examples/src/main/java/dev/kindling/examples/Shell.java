package dev.kindling.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs SQL as it is typed. Without a terminal, it runs its standard input as a script. */
@Command(name = "shell", description = "Runs SQL as you type it, or a script from standard input.")
final class Shell extends SqlCommand {
    @Parameters(paramLabel = "FILE", description = FILE_HELP)
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--history",
            paramLabel = "FILE",
            description = "Where statements are kept (default: ~/.kindling_history).")
    private Path history = Path.of(System.getProperty("user.home"), ".kindling_history");

    @Override
    void run(Session session, PrintWriter out) throws IOException {
        register(session, files);
        if (!Examples.atTerminal()) {
            KindlingException.require(
                    !hasReadStandardInput(), "Standard input cannot be both a view and the script. Use `sql`.");
            byte[] bytes = System.in.readAllBytes();
            KindlingException.require(Utf8.isWellFormed(bytes), "The script is not UTF-8. Save it in that encoding.");
            String script = new String(bytes, UTF_8);
            runScript(session, CharMatcher.is('\uFEFF').trimLeadingFrom(script), out);
            return;
        }
        try (Terminal terminal =
                TerminalBuilder.builder().encoding(UTF_8).dumb(true).build()) {
            new Prompt(terminal, history, new Completion(session)).converse(script -> runScript(session, script, out));
        }
    }
}
