package dev.kindling.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** The command line. It exits with 1 if a command fails, and with 2 if its arguments are wrong. */
@Command(
        name = "run",
        description = "Runs SQL over files, or one of Kindling's examples.",
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Examples.Version.class,
        subcommands = {
            Sql.class,
            Shell.class,
            WordCount.class,
            MergedFilters.class,
            TwoStages.class,
            LostPartition.class,
            OrdersEtl.class,
            Sessions.class
        })
public final class Examples {
    private static final Duration CLEAN_UP = Duration.ofSeconds(3);

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @CommandLine.Option(names = "--version", versionHelp = true, description = "Show Kindling's version.")
    boolean version;

    private Examples() {}

    /** Tells picocli the version. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            try (Session session = Session.create()) {
                return new String[] {"Kindling " + session.version()};
            }
        }
    }

    /** Whether a person types the input and reads the output. */
    @SuppressWarnings("SystemConsoleNull") // The script `run` chooses the console that is null without a terminal.
    static boolean atTerminal() {
        return System.console() != null;
    }

    public static void main(String[] args) {
        // Ctrl-C cancels the job and waits for it, so that it deletes its temporary files.
        Thread main = Thread.currentThread();
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            main.interrupt();
            if (!Uninterruptibles.awaitUninterruptibly(ended, CLEAN_UP)) {
                System.err.println("Stopped before the job had ended.");
            }
        }));

        // System.out would hide a failed write from checkError.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        int exitCode;
        try {
            exitCode = run(out, new PrintWriter(System.err, true, UTF_8), args);
        } finally {
            ended.countDown();
        }
        System.exit(exitCode);
    }

    /** Returns the exit code. An error that Kindling can explain is one line, with no stack trace. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        // The JVM has put this character for each byte that its locale lacks, and a query with it would match nothing.
        if (String.join("", args).contains("\uFFFD")) {
            err.println("An argument is not in this locale's encoding. Set LC_ALL to a UTF-8 locale, such as C.UTF-8.");
            return CommandLine.ExitCode.USAGE;
        }
        int exitCode = new CommandLine(new Examples())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((error, given) -> misused(error))
                .setExecutionExceptionHandler((error, command, parsed) -> failed(error, err))
                .execute(Arrays.stream(args).map(Examples::unlikeAnOption).toArray(String[]::new));
        if (out.checkError() && exitCode == 0) {
            err.println("The output was cut short: its pipe was closed, or its disk is full.");
            return CommandLine.ExitCode.SOFTWARE;
        }
        return exitCode;
    }

    /** A query that starts with a comment would be taken for an option. */
    private static String unlikeAnOption(String argument) {
        return argument.matches("(?s)--[^=\\n]*\\n.*|--\\s.*") ? " " + argument : argument;
    }

    private static int misused(ParameterException error) {
        CommandLine command = error.getCommandLine();
        String name = command.getCommandSpec().qualifiedName();
        command.getErr().println(TerminalText.oneLine(error.getMessage() + ". Try `" + name + " --help`."));
        return CommandLine.ExitCode.USAGE;
    }

    private static int failed(Exception error, PrintWriter err) throws Exception {
        if (!(error instanceof KindlingException || error instanceof IOException)) {
            throw error;
        }
        err.println(TerminalText.oneLine(TerminalText.of(error)));
        return CommandLine.ExitCode.SOFTWARE;
    }
}
