package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.error.KindlingException;
import dev.kindling.types.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded queries over small tables with nulls and repeats. They need no oracle: each is checked against other forms of itself. */
class GeneratedQueriesTest {
    private static final int QUERIES = Integer.getInteger("generated.queries", 250);

    @TempDir
    Path scratch;

    private Session open(Mode mode) {
        Session session = mode.builder().create();
        Random random = new Random(5);
        for (String table : List.of("r", "s", "t", "u")) {
            List<Row> rows = Stream.generate(() -> Row.of(
                            random.nextInt(6) == 0 ? null : random.nextInt(5),
                            random.nextInt(6) == 0 ? null : (long) random.nextInt(-3, 9),
                            random.nextInt(6) == 0
                                    ? null
                                    : List.of("1", "2", "3", "x", "").get(random.nextInt(5))))
                    .limit(table.equals("r") ? 40 : random.nextInt(3, 14))
                    .toList();
            DataFrame frame = session.createDataFrame(rows, StructType.fromDDL("a INT, b BIGINT, c STRING"));
            if (mode == Mode.SEVEN_PARTITIONS_ON_DISK) {
                frame.write().partitionBy("a").parquet(scratch.resolve(table));
                frame = session.read().parquet(scratch.resolve(table)).select("a", "b", "c");
            }
            frame.createOrReplaceTempView(table);
        }
        return session;
    }

    /** Nothing for a query that fails. */
    private static Optional<List<String>> rows(Session session, String sql) {
        try {
            return Optional.of(Frames.sortedLinesOf(session.sql(sql)));
        } catch (KindlingException e) {
            assertThat(e.getCondition())
                    .as("%s: %s", sql, e)
                    .isIn("CAST_INVALID_INPUT", "DIVIDE_BY_ZERO", "REMAINDER_BY_ZERO", "MOD_BY_ZERO");
            return Optional.empty();
        }
    }

    @Test
    void theRowsUnderAConditionItsNegationAndItsNullnessAddUpToTheWhole() {
        try (Session session = open(Mode.DEFAULT)) {
            for (int seed = 0; seed < QUERIES; seed++) {
                RandomQueries queries = new RandomQueries(seed, false);
                RandomQueries.From from = queries.from();
                String all = "SELECT * FROM " + from.sql();
                String condition = queries.condition(from.aliases(), 2);
                List<String> parts = Stream.of("(%s)", "NOT (%s)", "(%s) IS NULL")
                        .flatMap(form ->
                                rows(session, all + " WHERE " + form.formatted(condition)).orElseThrow().stream())
                        .sorted()
                        .toList();
                assertThat(parts)
                        .as("%s WHERE %s", all, condition)
                        .isEqualTo(rows(session, all).orElseThrow());
            }
        }
    }

    @Test
    void theOptimizerChangesNoAnswerAndBringsAboutNoError() {
        int answered = 0;
        try (Session plain = open(Mode.UNOPTIMIZED);
                Session usual = open(Mode.DEFAULT);
                Session files = open(Mode.SEVEN_PARTITIONS_ON_DISK);
                Session tiny = open(Mode.GENERATED_LOOPS_AND_TINY_BATCHES)) {
            for (int seed = 0; seed < QUERIES; seed++) {
                RandomQueries queries = new RandomQueries(seed, true);
                RandomQueries.From from = queries.from();
                String sql = "SELECT * FROM " + from.sql() + " WHERE " + queries.condition(from.aliases(), 1) + " AND "
                        + queries.condition(from.aliases(), 1);
                Optional<List<String>> expected = rows(plain, sql);
                for (Session session : expected.isPresent() ? List.of(usual, files, tiny) : List.<Session>of()) {
                    assertThat(rows(session, sql)).as("seed %s: %s", seed, sql).isEqualTo(expected);
                }
                answered += expected.filter(found -> !found.isEmpty()).isPresent() ? 1 : 0;
            }
        }
        assertThat(answered).isGreaterThan(QUERIES / 10);
    }
}
