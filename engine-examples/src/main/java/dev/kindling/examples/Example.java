package dev.kindling.examples;

import dev.kindling.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that runs in a session of its own. */
abstract class Example implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec command;

    abstract void run(Session session, PrintWriter out) throws IOException;

    @Override
    public final Integer call() throws IOException {
        try (Session session = Session.create()) {
            run(session, command.commandLine().getOut());
        }
        return 0;
    }
}
