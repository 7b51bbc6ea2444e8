package dev.kindling.examples;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What the command line did with some arguments. */
record Run(int exitCode, String out, String err) {
    static Run run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Examples.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Run(exitCode, out.toString().replace(System.lineSeparator(), "\n"), err.toString());
    }
}
