package dev.kindling.bench.differential;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import dev.kindling.DataFrame;
import dev.kindling.types.DataType;
import java.util.stream.IntStream;
import dev.kindling.error.KindlingException;
import java.util.List;
import dev.kindling.bench.LocalSpark;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import dev.kindling.Session;
import java.util.stream.Stream;
import com.google.common.base.Throwables;
import dev.kindling.tree.Trees;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** Compares the types and rows, or the error conditions, of generated queries. Each seed is two tables and 50 queries. */
public final class Differential {
    public static final int QUERIES_PER_SEED = 50;

    private static final String ZONE = "America/Los_Angeles";

    private final SparkSession spark;
    private final Session kindling;

    private Differential(SparkSession spark, Session kindling) {
        this.spark = spark;
        this.kindling = kindling;
    }

    /** The arguments are the first seed and the number of queries. */
    public static void main(String[] args) throws IOException {
        int queries = Integer.parseInt(args[1]);
        AtomicInteger differences = new AtomicInteger();
        run(Long.parseLong(args[0]), queries, difference -> {
            differences.incrementAndGet();
            System.out.println(difference);
        });
        System.out.println(queries + " queries, " + differences + " differences");
        System.exit(differences.get() == 0 ? 0 : 1);
    }

    /** Tells {@code report} of each difference. */
    static void run(long firstSeed, int queries, Consumer<String> report) throws IOException {
        // Spark spends most of a tiny query on generating code, so that is turned off. It does not change an answer.
        try (SparkSession spark = LocalSpark.builder()
                        .config("spark.log.level", "OFF")
                        .config("spark.sql.session.timeZone", ZONE)
                        .config("spark.sql.datetime.java8API.enabled", true)
                        .config("spark.sql.shuffle.partitions", 1)
                        .config("spark.sql.leafNodeDefaultParallelism", 1)
                        .config("spark.sql.adaptive.enabled", false)
                        .config("spark.sql.codegen.wholeStage", false)
                        .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
                        .getOrCreate();
                Session kindling = Session.builder().config("spark.sql.session.timeZone", ZONE).create()) {
            for (int done = 0; done < queries; done += QUERIES_PER_SEED) {
                new Differential(spark, kindling).compare(firstSeed + done / QUERIES_PER_SEED, report);
            }
        }
    }

    private void compare(long seed, Consumer<String> report) {
        kindling.conf().set("kindling.codegen.afterRows", seed % 2 == 0 ? 0 : 1000);
        kindling.conf().set("spark.sql.autoBroadcastJoinThreshold", seed % 3 == 0 ? "-1" : "32m");
        QueryGenerator generator = new QueryGenerator(seed);
        for (String view : generator.tables()) {
            spark.sql(view);
            kindling.sql(view);
        }
        for (int i = 0; i < QUERIES_PER_SEED; i++) {
            String query = generator.query();
            List<String> expected = onSpark(query);
            List<String> found = onKindling(query);
            if (!expected.equals(found)) {
                report.accept("Seed " + seed + ": " + query + "\n  Spark only:    " + without(expected, found) + "\n  Kindling only: " + without(found, expected));
            }
        }
    }

    private static List<String> without(List<String> lines, List<String> others) {
        List<String> rest = new ArrayList<>(lines);
        others.forEach(rest::remove);
        return rest;
    }

    private List<String> onSpark(String query) {
        try {
            Dataset<org.apache.spark.sql.Row> frame = spark.sql(query);
            return answer(
                    Arrays.stream(frame.schema().fields()).map(field -> field.dataType().catalogString()),
                    frame.collectAsList().stream().map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList()));
        } catch (Exception e) {
            return Throwables.getCausalChain(e).stream()
                    .filter(SparkThrowable.class::isInstance)
                    .map(cause -> String.valueOf(((SparkThrowable) cause).getCondition()).replaceFirst("\\..*", ""))
                    .limit(1)
                    .toList();
        }
    }

    private List<String> onKindling(String query) {
        try {
            DataFrame frame = kindling.sql(query);
            return answer(
                    frame.schema().fieldTypes().stream().map(DataType::catalogString),
                    frame.collectAsList().stream().map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList()));
        } catch (KindlingException e) {
            return List.of(e.getCondition().replaceFirst("\\..*", ""));
        } catch (RuntimeException e) {
            return List.of(e.toString());
        }
    }

    private static List<String> answer(Stream<String> types, Stream<List<Object>> rows) {
        return Stream.concat(Stream.of(types.toList().toString()), rows.map(Differential::render).sorted()).toList();
    }

    /** Doubles are compared to 12 digits, and the zeros as one, since which of two equal values is kept is free. */
    private static String render(@Nullable Object value) {
        if (value instanceof scala.collection.Seq<?> elements) {
            return render(CollectionConverters.asJava(elements));
        } else if (value instanceof List<?> elements) {
            return Trees.map(elements, Differential::render).toString();
        } else if (value instanceof Double number) {
            return String.format(Locale.ROOT, "%.11e", number + 0.0);
        }
        return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
    }
}
