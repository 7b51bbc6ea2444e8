package dev.kindling.bench.differential;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import dev.kindling.types.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the types and rows, or the error conditions, of generated queries. Each seed is two tables and 50 queries. */
public final class Differential {
    private static final int QUERIES_PER_SEED = 50;

    private final Consumer<String> report;
    private final Multiset<String> errors = TreeMultiset.create();

    /** {@code report} is told of each difference. */
    Differential(Consumer<String> report) {
        this.report = report;
    }

    /** The arguments are the first seed, the number of queries, and the folder in which Spark's answers are kept. */
    public static void main(String[] args) throws IOException {
        AtomicInteger differences = new AtomicInteger();
        Multiset<String> errors = new Differential(difference -> {
                    differences.incrementAndGet();
                    System.out.println(difference);
                })
                .run(Long.parseLong(args[0]), Integer.parseInt(args[1]), Path.of(args[2]));
        System.out.println(
                args[1] + " queries, " + differences + " differences. Spark's " + errors.size() + " errors: " + errors);
        System.exit(differences.get() == 0 ? 0 : 1);
    }

    /** Returns the error conditions that Spark gave. */
    Multiset<String> run(long firstSeed, int queries, Path answers) throws IOException {
        try (SparkAnswers spark = new SparkAnswers(answers);
                Session kindling = Session.builder()
                        .config("spark.sql.session.timeZone", SparkAnswers.ZONE)
                        .create()) {
            for (int done = 0; done < queries; done += QUERIES_PER_SEED) {
                compare(firstSeed + done / QUERIES_PER_SEED, spark, kindling);
            }
        }
        return errors;
    }

    private void compare(long seed, SparkAnswers spark, Session kindling) throws IOException {
        kindling.conf().set("kindling.codegen.afterRows", seed % 2 == 0 ? 0 : 1000);
        kindling.conf().set("spark.sql.autoBroadcastJoinThreshold", seed % 3 == 0 ? "-1" : "32m");
        QueryGenerator generator = new QueryGenerator(seed);
        List<String> tables = generator.tables();
        List<String> queries =
                Stream.generate(generator::query).limit(QUERIES_PER_SEED).toList();
        List<Answer> expected = spark.answer(tables, queries);
        tables.forEach(kindling::sql);
        for (int i = 0; i < queries.size(); i++) {
            Answer found = answer(kindling, queries.get(i));
            expected.get(i).error().ifPresent(errors::add);
            if (!expected.get(i).equals(found)) {
                report.accept("Seed " + seed + ": " + queries.get(i) + "\n  Spark only:    "
                        + expected.get(i).without(found) + "\n  Kindling only: " + found.without(expected.get(i)));
            }
        }
    }

    private static Answer answer(Session kindling, String query) {
        try {
            DataFrame frame = kindling.sql(query);
            return Answer.of(
                    frame.schema().fieldTypes().stream().map(DataType::catalogString),
                    frame.collectAsList().stream()
                            .map(row -> IntStream.range(0, row.size())
                                    .mapToObj(row::get)
                                    .toList()));
        } catch (RuntimeException e) {
            return Answer.ofError(
                    e instanceof KindlingException known
                            ? known.getCondition()
                            : e.getClass().getSimpleName());
        }
    }
}
