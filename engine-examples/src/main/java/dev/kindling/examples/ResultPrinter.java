package dev.kindling.examples;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import dev.kindling.sql.SqlParser;
import dev.kindling.sql.SqlScript;
import dev.kindling.sql.Statement;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs SQL, and prints each result as its options ask. */
final class ResultPrinter {
    enum Layout {
        TABLE,
        CSV,
        JSON
    }

    @Option(
            names = {"-f", "--format"},
            paramLabel = "FORMAT",
            description = "table (the default), csv, or json with an object on each line.")
    private Layout layout = Layout.TABLE;

    @Option(
            names = "--max-rows",
            paramLabel = "N",
            description = "The most rows of a table (default: ${DEFAULT-VALUE}). CSV and JSON have all rows.")
    private int mostRows = 100;

    @Mixin
    private OutputFile output = new OutputFile();

    @Mixin
    private Inspection inspection = new Inspection();

    /** Runs a script's statements in turn, up to the first that fails or says {@code quit}. */
    void run(Session session, String script, PrintWriter out, PrintWriter err) throws IOException {
        KindlingException.require(mostRows >= 0, "--max-rows cannot be negative.");
        List<String> statements = SqlScript.statements(script);
        for (int at = 0;
                at < statements.size()
                        && !Prompt.QUIT.matcher(statements.get(at)).matches();
                at++) {
            try {
                runStatement(session, statements.get(at), out, err);
            } catch (KindlingException e) {
                throw statements.size() == 1 ? e : inStatement(at + 1, e);
            }
        }
    }

    /** The lines and columns of an error count from the start of its statement. */
    private static KindlingException inStatement(int number, KindlingException error) {
        String detail = String.valueOf(error.getMessage())
                .substring(error.getCondition().length() + "[] ".length());
        return new KindlingException(error.getCondition(), "In statement " + number + ": " + detail, error);
    }

    private void runStatement(Session session, String text, PrintWriter out, PrintWriter err) throws IOException {
        Statement statement = SqlParser.statement(text, Map.of());
        DataFrame result = session.sql(text);
        boolean changesSetting = statement instanceof Statement.Configure setting && setting.value() != null;
        if (changesSetting || result.columns().length == 0) {
            return;
        }
        if (output.hasFile()) {
            inspection.run(result, out, output::save);
        } else if (layout == Layout.TABLE) {
            inspection.run(
                    result,
                    out,
                    rows -> out.println(
                            TerminalText.inert(table(statement, rows).stripTrailing())));
        } else {
            printAsFile(result, out, err);
        }
    }

    private String table(Statement statement, DataFrame result) {
        if (statement instanceof Statement.Explain) {
            return result.first().mkString("");
        }
        return result.showString(mostRows, 0, false);
    }

    /** Going through a file gives the very text that a write gives, and prints nothing of a query that fails. */
    private void printAsFile(DataFrame result, PrintWriter out, PrintWriter err) throws IOException {
        Path folder = Files.createTempDirectory("kindling-result-");
        try {
            Path file = folder.resolve("rows");
            // Plans would spoil CSV or JSON for the program that reads it.
            inspection.run(result, err, rows -> output.save(rows, layout == Layout.CSV ? "csv" : "json", file));
            copy(file, out);
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static void copy(Path file, PrintWriter out) throws IOException {
        try (Reader text = Files.newBufferedReader(file)) {
            char[] buffer = new char[1 << 16];
            for (int size = text.read(buffer); size >= 0 && !out.checkError(); size = text.read(buffer)) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new KindlingException("JOB_CANCELLED", "The output was interrupted.");
                }
                String part = new String(buffer, 0, size);
                out.write(Examples.atTerminal() ? TerminalText.inert(part) : part);
            }
            out.flush();
        }
    }
}
