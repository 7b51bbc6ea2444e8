package dev.kindling.bench;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.count;
import static dev.kindling.Functions.explode;
import static dev.kindling.Functions.length;
import static dev.kindling.Functions.max;
import static dev.kindling.Functions.split;
import static dev.kindling.Functions.sum;

import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;

/** Reads a file, splits it at spaces and counts each word. The answer is a digest of all the counts. */
final class WordCount implements Workload {
    private static final String DIGEST =
            "SELECT count(*), sum(n), max(n), sum(n * length(word)) FROM (SELECT word, count(*) AS n FROM (%s) GROUP BY word)";

    @Override
    public void generate(Path data) throws IOException {
        GeneratedText.generate(data);
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return () -> session.read()
                .text(GeneratedText.in(data))
                .select(explode(split(col("value"), " ")).as("word"))
                .groupBy("word")
                .count()
                .agg(count("*"), sum("count"), max("count"), sum(col("count").multiply(length(col("word")))))
                .first()
                .mkString(",");
    }

    @Override
    public Callable<String> onDuckDb(Connection connection, Path data) {
        String words = "SELECT unnest(string_split(line, ' ')) AS word FROM read_csv('"
                + GeneratedText.in(data).toString().replace("'", "''")
                + "', columns = {'line': 'VARCHAR'}, header = false, auto_detect = false)";
        return () -> Workload.oneRow(connection, DIGEST.formatted(words));
    }

    @Override
    public Callable<String> onSpark(SparkSession spark, Path data) {
        return () -> {
            spark.read().text(GeneratedText.in(data).toString()).createOrReplaceTempView("lines");
            return spark.sql(DIGEST.formatted("SELECT explode(split(value, ' ')) AS word FROM lines"))
                    .first()
                    .mkString(",");
        };
    }
}
