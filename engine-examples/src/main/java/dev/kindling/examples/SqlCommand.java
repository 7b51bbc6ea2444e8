package dev.kindling.examples;

import dev.kindling.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Mixin;

/** A command that makes views of files and runs SQL over them. */
abstract class SqlCommand extends Example {
    static final String FILE_HELP =
            "A file or folder to make a view of: sales.csv is `sales`, and - is standard input as `stdin`.";

    @Mixin
    private InputFiles inputs = new InputFiles();

    @Mixin
    private ResultPrinter printer = new ResultPrinter();

    final void register(Session session, List<String> files) throws IOException {
        inputs.register(session, files);
    }

    final boolean hasReadStandardInput() {
        return inputs.pipes.hasReadStandardInput();
    }

    final void runScript(Session session, String script, PrintWriter out) throws IOException {
        printer.print(session, new Script(script), out, err());
    }
}
