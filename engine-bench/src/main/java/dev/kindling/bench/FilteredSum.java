package dev.kindling.bench;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.count;
import static dev.kindling.Functions.sum;

import dev.kindling.Column;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;

/** Sums by 100,000 keys the half of 10 million cached rows that pass a filter. Keys and amounts are scattered. */
final class FilteredSum implements Workload {
    private static final int ROWS = 10_000_000;
    private static final String TABLE =
            "SELECT CAST(id * id % 999999937 % 100000 AS INT) AS k, id * id % 2147483647 % 1000 AS amount FROM ";
    private static final String QUERY =
            "SELECT count(*), sum(total), sum(k * total) FROM (SELECT k, sum(amount) AS total FROM sales WHERE amount >= 500 GROUP BY k)";

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        Column square = col("id").multiply(col("id"));
        DataFrame sales = session.range(ROWS)
                .select(
                        square.mod(999999937).mod(100000).cast("int").as("k"),
                        square.mod(2147483647).mod(1000).as("amount"))
                .cache();
        sales.count();
        return () -> sales.filter(col("amount").geq(500))
                .groupBy("k")
                .agg(sum("amount").as("total"))
                .agg(count("*"), sum("total"), sum(col("k").multiply(col("total"))))
                .first()
                .mkString(",");
    }

    @Override
    public Callable<String> onDuckDb(Connection connection, Path data) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE sales AS " + TABLE + "range(" + ROWS + ") AS t(id)");
        }
        return () -> Workload.oneRow(connection, QUERY);
    }

    @Override
    public Callable<String> onSpark(SparkSession spark, Path data) {
        spark.sql("CACHE TABLE sales AS " + TABLE + "range(" + ROWS + ")");
        return () -> spark.sql(QUERY).first().mkString(",");
    }
}
