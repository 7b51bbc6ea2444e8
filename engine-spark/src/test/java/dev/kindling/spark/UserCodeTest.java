package dev.kindling.spark;

import static dev.kindling.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.kindling.Aggregator;
import dev.kindling.DataFrame;
import dev.kindling.Pair;
import dev.kindling.PairRdd;
import dev.kindling.Rdd;
import dev.kindling.Row;
import dev.kindling.Session;
import dev.kindling.types.DataType;
import dev.kindling.types.DataTypes;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UserCodeTest {
    record Word(String text, int length) {}

    @AutoClose
    private final Session session = TestSpark.session(TestSpark.local());

    @Test
    void aFunctionSeesKindlingsValues() {
        session.udf()
                .register(
                        "describe",
                        (Row row, List<LocalDate> days) ->
                                Map.of(row.<String>getAs("name"), days.get(0).getYear()),
                        DataType.fromDDL("map<string,int>"));
        assertThat(session.sql("SELECT describe(named_struct('name', 'fig'), array(DATE '2024-01-02'))")
                        .first())
                .isEqualTo(Row.of(Map.of("fig", 2024)));
    }

    @Test
    void aFunctionsFailureKeepsItsCondition() {
        session.udf().register("invert", (Long n) -> 1 / n, DataTypes.LongType);
        assertThatThrownBy(() -> session.sql("SELECT invert(id) FROM range(2)").collectAsList())
                .hasMessageStartingWith("[FAILED_EXECUTE_UDF] `invert` failed on [0]");
    }

    private static final class Total extends Aggregator<Long, Word, Long> {
        @Override
        public Word zero() {
            return new Word("", 0);
        }

        @Override
        public Word reduce(Word state, Long value) {
            return new Word("", state.length() + value.intValue());
        }

        @Override
        public Word merge(Word state, Word other) {
            return new Word("", state.length() + other.length());
        }

        @Override
        public Long finish(Word state) {
            return (long) state.length();
        }
    }

    @Test
    void anAggregateRunsInGroupsAndWindows() {
        session.udf().register("total", udaf(new Total(), DataTypes.LongType));
        assertThat(session.sql("SELECT total(id) FROM range(5) GROUP BY id % 2").collectAsList())
                .containsExactlyInAnyOrder(Row.of(6L), Row.of(4L));
        assertThat(session.sql("SELECT total(id) OVER (ORDER BY id) FROM range(3)")
                        .collectAsList())
                .containsExactly(Row.of(0L), Row.of(1L), Row.of(3L));
    }

    @Test
    void whatCannotBeSerializedIsRefusedByName() {
        Object lock = new Object();
        session.udf().register("locked", (Long n) -> lock.toString(), DataTypes.StringType);
        assertThatThrownBy(() -> session.sql("SELECT locked(1L)").first())
                .hasMessageContainingAll("[NOT_SERIALIZABLE]", "`locked`", "java.lang.Object");
        assertThatThrownBy(() -> session.parallelize(List.of(1))
                        .map(n -> lock.hashCode())
                        .count())
                .hasMessageContainingAll("[NOT_SERIALIZABLE]", "`map`");
    }

    @Test
    void rddOperationsRun() {
        Rdd<String> words = session.parallelize(List.of("b", "a", "b", "c"), 2).cache();
        PairRdd<String, Integer> counts =
                words.mapToPair(word -> Pair.of(word, 1)).reduceByKey(Integer::sum);
        assertThat(counts.sortByKey(false).collect())
                .containsExactly(Pair.of("c", 1), Pair.of("b", 2), Pair.of("a", 1));
        assertThat(counts.leftOuterJoin(session.parallelizePairs(List.of(Pair.of("a", 7))))
                        .collectAsMap())
                .containsEntry("a", Pair.of(1, Optional.of(7)))
                .containsEntry("b", Pair.of(2, Optional.empty()));
        assertThat(words.union(words)
                        .repartition(3)
                        .groupBy(word -> word)
                        .mapValues(Iterables::size)
                        .lookup("b"))
                .containsExactly(4);
        assertThat(words.zipWithIndex().take(2)).containsExactly(Pair.of("b", 0L), Pair.of("a", 1L));
        assertThat(words.fold("", String::concat)).isEqualTo("babc");
        assertThat(words.coalesce(1).top(1)).containsExactly("c");
        assertThat(counts.aggregateByKey(0, Integer::sum, Integer::sum).getNumPartitions())
                .isEqualTo(2);
    }

    @Test
    void framesAndRddsBecomeEachOther() {
        DataFrame frame = session.createDataFrame(
                session.parallelize(List.of(new Word("fig", 3), new Word("pear", 4))), Word.class);
        assertThat(frame.filter("length > 3").rdd(Word.class).collect()).containsExactly(new Word("pear", 4));
    }
}
