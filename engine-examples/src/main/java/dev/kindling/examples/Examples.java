package dev.kindling.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindling.error.KindlingException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
        name = "run",
        description = "Runs one of Kindling's examples.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            WordCount.class,
            MergedFilters.class,
            TwoStages.class,
            LostPartition.class,
            OrdersEtl.class,
            Sessions.class
        })
public final class Examples {
    private Examples() {}

    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        System.exit(run(out, new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Returns the exit code. An error that Kindling can explain is one line, with no stack trace. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        return new CommandLine(new Examples())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    if (!(error instanceof KindlingException)) {
                        throw error;
                    }
                    err.println(error.getMessage());
                    return 1;
                })
                .execute(args);
    }
}
