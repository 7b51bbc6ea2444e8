package dev.kindling.bench;

import static com.google.common.base.Preconditions.checkState;

import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;

/** One job, written for each engine. Each method sets up, untimed, and returns the timed run, which gives the answer. */
interface Workload {
    /** Every workload by name, in the order of the report. */
    static Map<String, Workload> all() {
        Map<String, Workload> all = new LinkedHashMap<>();
        all.put("wordcount", new WordCount());
        all.put("filtered-sum", new FilteredSum());
        all.put("rdd-wordcount", new RddWordCount());
        all.put("rdd-join", new RddJoin());
        all.put("empty-tasks", new EmptyTasks());
        all.putAll(FileWork.all());
        all.put("small-queries", new SmallQueries());
        all.put("cold-start", new ColdStart());
        all.putAll(LargePlan.all());
        all.putAll(InterfaceWork.all());
        return all;
    }

    default Set<Engine> engines() {
        return Engine.usual();
    }

    /** Writes the input files that are not there yet. */
    default void generate(Path data) throws IOException, SQLException {}

    /** The answer of a run that has just ended, given what it returned. This is not timed. */
    default String check(String answer, Path data) throws IOException, SQLException {
        return answer;
    }

    default List<String> jvmFlags() {
        return List.of();
    }

    Callable<String> onKindling(Session session, Path data);

    default Callable<String> onDuckDb(Connection connection, Path data) throws SQLException {
        throw new UnsupportedOperationException("DuckDB is not among " + engines());
    }

    default Callable<String> onSpark(SparkSession spark, Path data) {
        throw new UnsupportedOperationException("Spark is not among " + engines());
    }

    /** A query's one row, with commas between its values. */
    static String oneRow(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            checkState(result.next(), "no row");
            StringJoiner row = new StringJoiner(",");
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(result.getString(column));
            }
            return row.toString();
        }
    }
}
