package dev.kindling;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.doubleUdf;
import static dev.kindling.Functions.longUdf;
import static dev.kindling.Functions.udaf;
import static dev.kindling.Functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.lambda.UDF0;
import dev.kindling.lambda.UDF1;
import dev.kindling.types.DataType;
import dev.kindling.types.DataTypes;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Mode.class)
class UserFunctionsTest {
    @Parameter
    Mode mode;

    @AutoClose
    Session session;

    DataFrame fruit;

    record Span(int least, int greatest) {}

    static final class Spread extends Aggregator<Integer, Span, Integer> {
        @Override
        public Span zero() {
            return new Span(Integer.MAX_VALUE, Integer.MIN_VALUE);
        }

        @Override
        public Span reduce(Span span, Integer value) {
            return value == null ? span : merge(span, new Span(value, value));
        }

        @Override
        public Span merge(Span a, Span b) {
            return new Span(Math.min(a.least, b.least), Math.max(a.greatest, b.greatest));
        }

        @Override
        public Integer finish(Span span) {
            return span.equals(zero()) ? null : span.greatest - span.least;
        }
    }

    @BeforeEach
    void start() {
        session = mode.builder().create();
        fruit = Frames.inPartitions(
                session, 3, "name STRING, n INT", Row.of("fig", 2), Row.of("kiwi", null), Row.of("fig", 9));
        fruit.createOrReplaceTempView("fruit");
    }

    @Test
    void aSubqueryOverRandomRowsSeesTheRowsOfTheQueryAroundIt() {
        AtomicLong calls = new AtomicLong();
        session.udf()
                .register(
                        "ticket",
                        Functions.udf((UDF0<Long>) calls::incrementAndGet, DataTypes.LongType)
                                .asNondeterministic());
        session.range(20).selectExpr("ticket() AS t").createOrReplaceTempView("tickets");
        assertThat(session.sql("SELECT DISTINCT (SELECT count(*) FROM range(2) WHERE id <= t) FROM tickets")
                        .collectAsList())
                .containsExactly(Row.of(2L));
        assertThat(session.sql("SELECT * FROM tickets, LATERAL (SELECT max(id) FROM range(2) WHERE id <= t)")
                        .count())
                .isEqualTo(20);
        assertThat(session.sql("SELECT * FROM tickets WHERE t IN (SELECT id FROM range(9))")
                        .explainString(false))
                .doesNotContain("Shared");
    }

    @Test
    void aFunctionWithABuiltInsNameIsNotRewrittenAsThatOne() {
        session.udf().register("isnull", (UDF1<Long, Boolean>) id -> id > 0, DataTypes.BooleanType);
        assertThat(session.range(3).filter("NOT isnull(id)").collectAsList()).containsExactly(Row.of(0L));
    }

    @Test
    void aFunctionSeesNullsAndWorksInSql() {
        session.udf()
                .register(
                        "times",
                        (String text, Integer count) -> count == null ? null : List.of(text.repeat(count % 3)),
                        DataType.fromDDL("array<string>"));

        assertThat(session.sql("SELECT TIMES(name, n) FROM fruit").collectAsList())
                .containsExactly(Row.of(List.of("figfig")), Row.of((Object) null), Row.of(List.of("")));
    }

    @Test
    void primitiveFunctionsSkipNullsAndEachKeepsItsOwnLambda() {
        Column twice = longUdf(n -> 2 * n).apply(col("n"));

        assertThat(fruit.select(
                                twice,
                                longUdf(n -> -n).apply(col("n")),
                                doubleUdf(Math::max).apply(twice, Functions.lit(5)))
                        .collectAsList())
                .containsExactly(Row.of(4L, -2L, 5.0), Row.of(null, null, null), Row.of(18L, -9L, 18.0));
    }

    @Test
    void aFunctionOfNoArgumentsIsCalledForEachRow() {
        AtomicLong counter = new AtomicLong();

        assertThat(session.range(5)
                        .select(udf(counter::incrementAndGet, DataTypes.LongType)
                                .apply())
                        .distinct()
                        .count())
                .isEqualTo(5);
    }

    @Test
    void aWrongResultTypeIsOneSentence() {
        assertThatThrownBy(fruit.limit(1)
                        .select(udf((String name) -> name, DataTypes.IntegerType)
                                .withName("size_of")
                                .apply(col("name")))::first)
                .hasMessage(
                        "[INVALID_EXTERNAL_TYPE] The String fig is not a value of type INT, in the result of `size_of`.");
    }

    @Test
    void anExceptionNamesTheFunctionAndItsArguments() {
        Frames.assertFails(
                "FAILED_EXECUTE_UDF",
                "`UDF` failed on [2]: java.lang.ArithmeticException",
                fruit.select(longUdf(n -> 1 / (n - 2)).apply(col("n")))::collectAsList);
    }

    @Test
    void anAggregateThatIsNotRegisteredTakesAWindow() {
        Column spread =
                udaf(new Spread(), DataTypes.IntegerType).apply(col("id").cast("int"));
        assertThat(session.range(3).select(spread.over(Window.orderBy("id"))).collectAsList(Integer.class))
                .containsExactly(0, 1, 2);
    }

    @Test
    void aFunctionMayHaveTheNameOfABuiltInForm() {
        for (String name : List.of("transform", "stack", "window", "rank", "between")) {
            Column twice = longUdf(id -> 2 * id).withName(name).apply(col("id"));
            assertThat(session.range(3, 4).select(twice).first()).isEqualTo(Row.of(6L));
        }
        session.udf().register("twice", longUdf(id -> 2 * id));
        assertThat(session.range(3, 4)
                        .select(Functions.callUDF("twice", col("id")))
                        .first())
                .isEqualTo(Row.of(6L));
    }

    @Test
    void anAggregateMergesItsStatesAcrossAShuffle() {
        UserDefinedFunction spread = session.udf().register("spread", udaf(new Spread(), DataTypes.IntegerType));

        assertThat(fruit.groupBy("name").agg(spread.apply(col("n"))).collectAsList())
                .containsExactlyInAnyOrder(Row.of("fig", 7), Row.of("kiwi", null));
        assertThat(session.sql("SELECT spread(n) FROM fruit").first()).isEqualTo(Row.of(7));
    }
}
