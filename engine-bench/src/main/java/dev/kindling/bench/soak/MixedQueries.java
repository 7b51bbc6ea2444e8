package dev.kindling.bench.soak;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.lit;
import static dev.kindling.Functions.sum;

import com.google.common.collect.ImmutableList;
import dev.kindling.DataFrame;
import dev.kindling.Pair;
import dev.kindling.Session;
import dev.kindling.StorageLevel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Queries of every kind over the numbers below some {@code n}, each with its answer worked out in plain Java. */
final class MixedQueries {
    static final ImmutableList<String> FORMATS = ImmutableList.of("csv", "json", "parquet", "arrow", "text");
    private static final int ROWS = 400;
    private static final int GROUPS = 7;

    /** The kinds of query. */
    enum Kind {
        SCAN,
        JOIN,
        AGGREGATE,
        SORT,
        WINDOW,
        RDD,
        CACHE,
        STREAM,
        WRITE
    }

    private final Path folder;

    /** Writes the input files. */
    MixedQueries(Session session, Path folder) {
        this.folder = folder;
        FORMATS.forEach(format -> write(session.range(0, ROWS, 1, 2), format, folder.resolve(format)));
    }

    static void write(DataFrame ids, String format, Path path) {
        (format.equals("text") ? ids.select(col("id").cast("string")) : ids)
                .write()
                .mode("overwrite")
                .format(format)
                .save(path);
    }

    static DataFrame read(Session session, String format, Path path) {
        return format.equals("text")
                ? session.read().text(path).select(col("value").cast("long").as("id"))
                : session.read().schema("id BIGINT").format(format).load(path);
    }

    /** Runs one query, and throws an {@link AssertionError} for a wrong answer. Only one thread at a time may be {@code user}. */
    void run(Session session, Kind kind, int user, RandomGenerator random) {
        int n = random.nextInt(GROUPS, ROWS + 1);
        String format = FORMATS.get(random.nextInt(FORMATS.size()));
        DataFrame ids =
                read(session, format, folder.resolve(format)).filter(col("id").lt(n));
        DataFrame grouped = ids.withColumn("k", col("id").mod(GROUPS));
        long total = LongStream.range(0, n).sum();
        switch (kind) {
            case SCAN -> check(total, totalOf(ids));
            case JOIN ->
                check(
                        LongStream.range(0, n).filter(id -> id % 3 == 0).sum(),
                        totalOf(ids.join(session.range(0, ROWS, 3), "id")));
            case AGGREGATE ->
                check(
                        sumsByGroup(n),
                        grouped.groupBy("k").agg(sum("id")).collectAsList().stream()
                                .collect(Collectors.toMap(row -> row.getLong(0), row -> row.getLong(1))));
            case SORT ->
                check(
                        LongStream.range(0, n).map(id -> n - 1 - id).boxed().toList(),
                        ids.sort(col("id").desc()).collectAsList(Long.class));
            case WINDOW ->
                check(
                        LongStream.range(0, n).map(id -> id / GROUPS + 1).sum(),
                        totalOf(grouped.selectExpr("row_number() over (partition by k order by id) id")));
            case RDD ->
                check(
                        sumsByGroup(n),
                        ids.rdd(Long.class)
                                .mapToPair(id -> Pair.of(id % GROUPS, id))
                                .reduceByKey(Long::sum, 2)
                                .collectAsMap());
            case CACHE ->
                readTwice(
                        ids.withColumn("user", lit(user)),
                        random.nextBoolean() ? StorageLevel.MEMORY_ONLY : StorageLevel.DISK_ONLY,
                        total);
            case STREAM -> {
                try (Stream<Long> sorted = ids.repartition(2).sort("id").stream(Long.class)) {
                    check(List.of(0L, 1L, 2L), sorted.limit(3).toList());
                }
            }
            case WRITE -> overwrite(session, ids, format, folder.resolve("out-" + user + "-" + format), total);
        }
    }

    private static void readTwice(DataFrame frame, StorageLevel level, long total) {
        try {
            check(total, totalOf(frame.persist(level)));
            check(total, totalOf(frame));
        } finally {
            frame.unpersist();
        }
    }

    private static void overwrite(Session session, DataFrame ids, String format, Path path, long total) {
        write(ids, format, path);
        check(total, totalOf(read(session, format, path)));
    }

    static long totalOf(DataFrame ids) {
        return ids.agg(sum("id")).collectAsList().get(0).getLong(0);
    }

    private static Map<Long, Long> sumsByGroup(int n) {
        return LongStream.range(0, n).boxed().collect(Collectors.toMap(id -> id % GROUPS, id -> id, Long::sum));
    }

    private static void check(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError("Expected " + expected + " and got " + actual);
        }
    }
}
