package dev.kindling.examples;

import dev.kindling.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that runs in a session of its own. */
abstract class Example implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec command;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting, such as kindling.threads=4.")
    private Map<String, String> settings = new LinkedHashMap<>();

    abstract void run(Session session, PrintWriter out) throws IOException;

    /** Where messages go, so that they stay out of a result that is piped on. */
    final PrintWriter err() {
        return command.commandLine().getErr();
    }

    @Override
    public final Integer call() throws IOException {
        Session.Builder builder = Session.builder().config("spark.ui.showConsoleProgress", Examples.atTerminal());
        settings.forEach(builder::config);
        try (Session session = builder.create()) {
            run(session, command.commandLine().getOut());
        }
        return 0;
    }
}
