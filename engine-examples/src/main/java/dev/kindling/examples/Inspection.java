package dev.kindling.examples;

import dev.kindling.DataFrame;
import dev.kindling.error.KindlingException;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that show how a frame is run. */
final class Inspection {
    @Option(names = "--explain", description = "Also print the plans.")
    boolean explain;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Run the query once more, and draw that job in this .html file.")
    private @Nullable Path report;

    /** Prints a frame's plans and writes its report, if they were asked for. */
    void inspect(DataFrame frame, PrintWriter plans) {
        if (explain) {
            plans.println(TerminalText.inert(frame.explainString(true)));
        }
        if (report != null) {
            // With its FILE forgotten, the option would take the name of an input, and replace that.
            KindlingException.require(
                    report.toString().matches("(?is).*\\.html?"),
                    "--report takes a name that ends in .html, and not '" + report + "'.");
            frame.writeReport(report);
        }
    }
}
