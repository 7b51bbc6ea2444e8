package dev.kindling.examples;

import static dev.kindling.Functions.col;

import dev.kindling.DataFrame;
import dev.kindling.Rdd;
import dev.kindling.Row;
import dev.kindling.Session;
import dev.kindling.types.StructType;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

/** Two filters go in. The analyzer adds casts, and the optimizer makes them one filter that also tests for null. */
@Command(name = "filters", description = "Shows the four plans of two filters over an RDD.")
final class MergedFilters extends Example {
    @Override
    void run(Session session, PrintWriter out) {
        Rdd<Row> rows =
                session.parallelize(List.of(Row.of("1", "2", "a"), Row.of("0", "3", "b"), Row.of("4", null, "c")));
        DataFrame nonZero = session.createDataFrame(rows, StructType.fromDDL("c1 STRING, c2 STRING, c3 STRING"))
                .filter(col("c1").notEqual(0.0))
                .filter(col("c2").notEqual(0.0));
        out.println(nonZero.explainString(true));
        out.println(nonZero.showString(20, 20, false));
    }
}
