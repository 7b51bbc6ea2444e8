package dev.kindling.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;

/** The program of one engine's JVM: runs one workload several times, and prints a line for each run. */
public final class Trial {
    static final String PREFIX = "RUN\t";

    /** A short workload is repeated for this long, so that its best run is a warm one. */
    private static final Duration LEAST_TIME = Duration.ofSeconds(3);

    /** One timed run, and its answer or its query's name. */
    record Run(double millis, String text) {}

    private Trial() {}

    /** Runs a program that prints a line for each run. */
    static List<Run> runsOf(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.redirectErrorStream(true).start();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        checkState(process.waitFor() == 0, "A trial failed:\n%s", String.join("\n", lines));
        return lines.stream()
                .filter(line -> line.startsWith(PREFIX))
                .map(line -> line.split("\t", 3))
                .map(fields -> new Run(Double.parseDouble(fields[1]) / 1e6, fields[2]))
                .toList();
    }

    /** The arguments are the engine, the workload, the number of runs and the data folder. */
    public static void main(String[] args) throws Exception {
        Workload workload = requireNonNull(Workload.all().get(args[1]));
        int runs = Integer.parseInt(args[2]);
        Path data = Path.of(args[3]);
        switch (Engine.valueOf(args[0])) {
            case KINDLING -> {
                try (Session session = Engine.newSession()) {
                    time(workload.onKindling(session, data), runs, workload, data);
                }
            }
            case DUCKDB -> {
                try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
                    time(workload.onDuckDb(connection, data), runs, workload, data);
                }
            }
            case KINDLING_ON_SPARK -> throw new IllegalArgumentException("Only suites run through the Spark backend.");
            case SPARK -> {
                try (SparkSession spark = LocalSpark.builder().getOrCreate()) {
                    time(workload.onSpark(spark, data), runs, workload, data);
                }
            }
        }
    }

    private static void time(Callable<String> run, int runs, Workload workload, Path data) throws Exception {
        long deadline = System.nanoTime() + LEAST_TIME.toNanos();
        for (int i = 0; i < runs || System.nanoTime() < deadline; i++) {
            long start = System.nanoTime();
            String answer = run.call();
            long nanos = System.nanoTime() - start;
            System.out.println(PREFIX + nanos + "\t" + workload.check(answer, data));
        }
    }
}
