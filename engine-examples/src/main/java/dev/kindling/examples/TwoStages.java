package dev.kindling.examples;

import static dev.kindling.Functions.col;

import dev.kindling.DataFrame;
import dev.kindling.Row;
import dev.kindling.Session;
import dev.kindling.metrics.JobReport;
import dev.kindling.metrics.StageReport;
import dev.kindling.types.StructType;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

/** A filtered count by category: one shuffle, and so one job of two stages. */
@Command(name = "stages", description = "Shows how a grouped count is cut into stages, and what each did.")
final class TwoStages extends Example {
    @Override
    void run(Session session, PrintWriter out) {
        List<Row> sales = List.of(
                Row.of("books", 250),
                Row.of("games", 120),
                Row.of("books", 310),
                Row.of("tools", 900),
                Row.of("games", 480),
                Row.of("tools", 15));
        DataFrame counts = session.createDataFrame(
                        session.parallelize(sales, 3), StructType.fromDDL("category STRING, amount INT"))
                .filter(col("amount").gt(200))
                .groupBy("category")
                .count();
        out.println(counts.explainString(false));
        out.println(counts.explainString("stages"));
        out.println(counts.collectAsList());

        JobReport job = session.lastJob().orElseThrow();
        out.println("\nJob " + job.id() + " ran " + job.stages().size() + " stages:");
        for (StageReport stage : job.stages()) {
            out.println("  " + stage.name() + ", tasks: " + stage.tasks().size());
        }
    }
}
