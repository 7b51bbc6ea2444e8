package dev.kindling;

import static dev.kindling.Frames.assertFails;
import static dev.kindling.Functions.col;
import static dev.kindling.Functions.lit;
import static dev.kindling.Functions.split;
import static dev.kindling.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.error.KindlingException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    @AutoClose
    final Session session = Mode.DEFAULT.builder().create();

    final DataFrame sales = Frames.of(session, "qty STRING, amount INT", Row.of("n/a", Integer.MAX_VALUE));

    @AfterEach
    void theSessionStaysUsableAndHoldsNothing() {
        assertThat(session.range(10).repartition(3).count()).isEqualTo(10);
        assertThat(session.reservedMemory()).isZero();
    }

    @Test
    void aTypoFailsOnItsOwnLineWithTheNearestName() {
        assertFails(
                "UNRESOLVED_COLUMN",
                "There is no column `amout`. Did you mean `amount`?",
                () -> sales.filter(col("amout").gt(1)));
        assertFails("UNRESOLVED_COLUMN", "There is no column `zip`. The choices are `", () -> sales.col("zip"));
        for (String name : List.of("strftime", "count_min_sketch")) {
            assertThatThrownBy(() -> sales.selectExpr(name + "(1)"))
                    .hasMessageEndingWith("no function `" + name + "`.");
        }
        assertFails("UNRESOLVED_COLUMN", "Did you mean `qty`?", () -> sales.col("qyt"));
        assertFails(
                "UNRESOLVED_ROUTINE",
                "Did you mean `lower`?",
                () -> sales.select(Functions.call_function("lowr", col("qty"))));
        assertFails("UNRESOLVED_USING_COLUMN_FOR_JOIN", "Did you mean `qty`?", () -> sales.join(sales, "qt"));
    }

    @Test
    void aTypeMismatchNamesTheExpression() {
        assertFails(
                "DATATYPE_MISMATCH",
                "(amount + true)",
                () -> sales.select(col("amount").plus(true)));
        assertFails("DATATYPE_MISMATCH", "amount is INT", () -> sales.filter(col("amount")));
        assertFails(
                "MISSING_AGGREGATION", "`amount`", () -> sales.groupBy("qty").agg(col("amount")));
        assertFails("NUM_COLUMNS_MISMATCH", "2 and 1", () -> sales.union(session.range(1)));
    }

    @Test
    void aRowThatDoesNotFitItsSchemaNamesTheColumn() {
        assertFails(
                "INVALID_EXTERNAL_TYPE",
                "The String x is not a value of type INT, in the column `n`",
                () -> Frames.of(session, "n INT", Row.of("x")));
        assertFails(
                "NOT_NULL_ASSERT_VIOLATION", "`n`", Frames.inPartitions(session, 1, "n INT NOT NULL", Row.of((Object)
                        null))::count);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1000})
    void aRunTimeErrorNamesTheExpressionAndTheValue(int interpretedRows) {
        session.conf().set("kindling.codegen.afterRows", interpretedRows);

        assertFails(
                "CAST_INVALID_INPUT",
                "'n/a' is not an INT, in cast(qty as int). Use try_cast to get NULL instead.",
                sales.select(col("qty").cast("int"))::first);
        assertFails(
                "ARITHMETIC_OVERFLOW",
                "in (amount + 1) with 2147483647, 1",
                sales.select(col("amount").plus(1).minus(5))::first);
        assertFails("DIVIDE_BY_ZERO", "(amount / 0)", sales.select(col("amount").divide(0))::first);
        assertFails("ARITHMETIC_OVERFLOW", "sum(", session.range(2).agg(sum(lit(Long.MAX_VALUE)))::first);
        assertFails(
                "INVALID_PARAMETER_VALUE",
                "'[' is not a regular expression",
                sales.select(split(col("qty"), "["))::first);
    }

    @Test
    void aMissingFileIsNamed() {
        assertFails("PATH_NOT_FOUND", "nowhere.txt", () -> session.read().text("nowhere.txt"));
        assertFails("PATH_NOT_FOUND", "nowhere.txt", () -> session.textFile("nowhere.txt"));
    }

    @Test
    void aMisspeltSettingOrOptionIsRefusedWithTheRightOne() {
        assertFails(
                "SQL_CONF_NOT_FOUND",
                "The nearest that it has is `spark.sql.adaptive.coalescePartitions.enabled`.",
                () -> Session.builder().config("spark.sql.adaptive.coalesceParitions.enabled", false));
        assertFails(
                "SQL_CONF_NOT_FOUND", "`kindling.threads`", () -> session.conf().get("kindling.thread"));
        assertFails("INVALID_CONF_VALUE", "a size such as", () -> session.conf().set("kindling.memory.limit", "lots"));
        assertFails(
                "INVALID_OPTIONS",
                "Did you mean `encoding`?",
                () -> session.read().option("encodng", "UTF-8").text("."));
        session.conf().set("spark.sql.shuffle.partitions", 8);
        assertThat(session.conf().get("spark.sql.shuffle.partitions")).isEqualTo("8");
    }

    @Test
    @Timeout(10)
    void aLambdasExceptionIsTheCauseAndStopsTheOtherTasks() {
        session.conf().set("kindling.threads", 2);
        CountDownLatch otherStarted = new CountDownLatch(1);
        AtomicBoolean otherStopped = new AtomicBoolean();
        IOException boom = new IOException("boom");
        Rdd<Integer> rdd = session.parallelize(List.of(0, 1), 2).map(n -> {
            if (n == 0) {
                otherStarted.await();
                throw boom;
            }
            try {
                otherStarted.countDown();
                new CountDownLatch(1).await();
                return n;
            } finally {
                otherStopped.set(true);
            }
        });

        assertThatThrownBy(rdd::collect)
                .isInstanceOf(KindlingException.class)
                .hasMessageContaining("failed 4 times: java.io.IOException: boom")
                .cause()
                .isSameAs(boom);
        assertThat(otherStopped).isTrue();
    }

    @Test
    void aClosedSessionSaysSo() {
        Session other = Session.create();
        DataFrame frame = other.range(1);
        other.close();

        assertFails("SESSION_CLOSED", "closed", frame::count);
        assertFails("INVALID_PARAMETER_VALUE", "two sessions", () -> sales.crossJoin(frame));
    }
}
