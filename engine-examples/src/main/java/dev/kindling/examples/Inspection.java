package dev.kindling.examples;

import dev.kindling.DataFrame;
import dev.kindling.error.KindlingException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that show how a frame is run. */
final class Inspection {
    @Option(names = "--explain", description = "Also print the plans.")
    boolean explain;

    @Option(names = "--report", paramLabel = "FILE", description = "Also draw the query's job in this .html file.")
    private @Nullable Path report;

    /** Calls an action on a frame, after its plans and before its report if those were asked for. */
    void run(DataFrame frame, PrintWriter plans, Consumer<DataFrame> action) {
        if (explain) {
            plans.println(TerminalText.inert(frame.explainString(true)));
        }
        if (report == null) {
            action.accept(frame);
            return;
        }
        // With its FILE forgotten, the option would take the name of an input, and replace that.
        KindlingException.require(
                report.toString().matches("(?is).*\\.html?"),
                "--report takes a name that ends in .html, and not '" + report + "'.");
        frame.writeReport(report, action);
    }
}
