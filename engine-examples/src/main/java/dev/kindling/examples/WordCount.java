package dev.kindling.examples;

import static dev.kindling.Functions.col;

import dev.kindling.DataFrame;
import dev.kindling.PairRdd;
import dev.kindling.Row;
import dev.kindling.Session;
import dev.kindling.types.StructType;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the most frequent words of some files. */
@Command(name = "wordcount", description = "Prints the most frequent words.")
final class WordCount extends Example {
    @Parameters(paramLabel = "FILE", description = "Text files or folders. By default, a short text of our own.")
    List<Path> files = new ArrayList<>();

    @Mixin
    Inspection inspection = new Inspection();

    @Option(names = "--rdd", description = "Use the RDD API.")
    boolean rdd;

    @Option(names = "--top", paramLabel = "N", description = "How many words to print (default: ${DEFAULT-VALUE}).")
    int top = 20;

    @Option(
            names = "--encoding",
            paramLabel = "CHARSET",
            description = "The files' encoding (default: ${DEFAULT-VALUE}).")
    String encoding = "UTF-8";

    @Override
    void run(Session session, PrintWriter out) throws IOException {
        DataFrame counts;
        if (rdd) {
            PairRdd<String, Long> pairs = Words.count(lines(session).rdd().map(row -> row.mkString("")));
            if (inspection.explain) {
                out.println(pairs.toDebugString() + "\n");
            }
            counts = session.createDataFrame(
                    pairs.map(pair -> Row.of(pair.key(), pair.value())),
                    StructType.fromDDL("word STRING, count BIGINT"));
        } else {
            counts = Words.count(lines(session));
        }
        DataFrame frequent = counts.orderBy(col("count").desc(), col("word")).limit(top);
        inspection.run(frequent, out, rows -> out.print(rows.showString(top, 0, false)));
        out.flush();
    }

    private DataFrame lines(Session session) throws IOException {
        if (files.isEmpty()) {
            return session.createDataFrame(
                    Words.sample().stream().map(Row::of).toList(), StructType.fromDDL("value STRING"));
        }
        return session.read().option("encoding", encoding).text(files.toArray(new Path[0]));
    }
}
