package dev.kindling;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.kindling.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterators;
import dev.kindling.error.KindlingException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RecordsTest {
    enum Size {
        SMALL,
        LARGE
    }

    record Line(String item, BigDecimal price) {}

    record Order(
            long id,
            Size size,
            Optional<LocalDate> shipped,
            List<Line> lines,
            Map<String, Integer> notes,
            Set<Size> seen,
            Integer boxed) {}

    record Total(long id, int lines) {}

    record Node(Node next) {}

    record Flipped(BigDecimal price, String item) {}

    record Wrapper(List<Flipped> lines) {}

    @AutoClose
    final Session session = Session.create();

    final Line fig = new Line("fig", new BigDecimal("1.500000000000000000"));

    final List<Order> orders = List.of(
            new Order(
                    1,
                    Size.SMALL,
                    Optional.of(LocalDate.of(2026, 1, 2)),
                    List.of(fig, fig),
                    Map.of("a", 1),
                    Set.of(Size.LARGE),
                    7),
            new Order(2, null, Optional.empty(), List.of(), null, Set.of(), null));

    final DataFrame frame = session.createDataFrame(orders, Order.class);

    @Test
    void recordsGoInAndComeBackWithFieldsInDeclaredOrder() {
        assertThat(frame.schema().catalogString())
                .isEqualTo(
                        "struct<id:bigint,size:string,shipped:date,lines:array<struct<item:string,price:decimal(38,18)>>,notes:map<string,int>,seen:array<string>,boxed:int>");
        assertThat(frame.repartition(2).orderBy("id").collectAsList(Order.class))
                .isEqualTo(orders);
    }

    @Test
    void jacksonWritesARowWithAllItsValues() throws IOException {
        List<Row> rows = List.of(
                session.sql("SELECT 1 AS n, NULL AS gap, array(named_struct('a', 'x')) AS parts")
                        .first(),
                session.sql("SELECT 1 AS n, 2 AS n").first(),
                Row.of("fig"));
        assertThat(new ObjectMapper().writeValueAsString(rows))
                .isEqualTo("[{\"n\":1,\"gap\":null,\"parts\":[{\"a\":\"x\"}]},[1,2],[\"fig\"]]");
    }

    @Test
    void fieldsAreFilledByNameAtAnyDepth() {
        assertThat(session.sql("SELECT 3 AS LINES, 'x' AS extra, 4 AS id").collectAsList(Total.class))
                .containsExactly(new Total(4, 3));
        assertThat(frame.limit(1).collectAsList(Wrapper.class).get(0).lines())
                .startsWith(new Flipped(fig.price(), "fig"));
        assertThat(frame.select("id").collectAsList(Long.class)).containsExactly(1L, 2L);
    }

    @Test
    void whatCouldLoseAValueIsRefused() {
        Frames.assertFails(
                "CANNOT_UP_CAST_DATATYPE",
                "`lines` is BIGINT",
                () -> frame.select(col("id"), col("id").as("lines")).collectAsList(Total.class));
        Frames.assertFails(
                "NOT_NULL_ASSERT_VIOLATION",
                "Total.lines, a Java int",
                () -> frame.select(col("id"), col("boxed").as("lines")).collectAsList(Total.class));
        Frames.assertFails(
                "INVALID_EXTERNAL_TYPE",
                "'HUGE' is no Size",
                () -> session.sql("SELECT 'HUGE'").collectAsList(Size.class));
        Frames.assertFails(
                "INVALID_PARAMETER_VALUE",
                "18 decimals",
                () -> session.createDataFrame(List.of(new Line("x", new BigDecimal("1e-19"))), Line.class));
        Frames.assertFails(
                "INVALID_PARAMETER_VALUE", "holds itself", () -> session.createDataFrame(List.of(), Node.class));
        Frames.assertFails("ENCODER_NOT_FOUND", "Thread", () -> session.createDataFrame(List.of(), Thread.class));
    }

    @Test
    void typedStepsTakeAndGiveRecords() {
        assertThat(frame.map(
                                Order.class,
                                order -> new Total(order.id(), order.lines().size()),
                                Total.class)
                        .filter("lines > 0")
                        .first())
                .isEqualTo(Row.of(1L, 2));
        assertThat(frame.flatMap(Order.class, order -> order.lines().iterator(), Line.class)
                        .count())
                .isEqualTo(2);
        assertThat(frame.mapPartitions(rows -> List.of(Iterators.size(rows)).iterator(), Integer.class)
                        .collectAsList())
                .containsExactly(Row.of(2));
    }

    @Test
    void aValueThatItsFieldWouldChangeIsRefused() {
        assertThat(session.sql("VALUES (3L), (NULL), (1152921504606846976L)").collectAsList(Double.class))
                .containsExactly(3.0, null, 0x1p60);
        assertThat(session.sql("SELECT 19.99").collectAsList(Double.class)).containsExactly(19.99);
        for (String number : List.of("9007199254740993", "9223372036854775807", "12345678901234567890.123")) {
            Frames.assertFails(
                    "USER_RAISED_EXCEPTION",
                    "holds " + number + ", which its Java field would round",
                    () -> session.sql("SELECT " + number).collectAsList(Double.class));
        }
        assertThat(session.sql("SELECT x'c3a9'").collectAsList(String.class)).containsExactly("é");
        Frames.assertFails(
                "INVALID_UTF8_STRING", "", () -> session.sql("SELECT x'ff'").collectAsList(String.class));
    }

    record Positive(long id) {
        Positive {
            checkArgument(id > 0, "%s is not positive", id);
        }
    }

    @Test
    void whatARecordsConstructorThrowsIsTheCause() {
        assertThatThrownBy(() -> session.range(2).collectAsList(Positive.class))
                .isInstanceOf(KindlingException.class)
                .hasRootCauseMessage("0 is not positive");
    }

    @Test
    void rowsAreEqualByContentAtAnyDepth() {
        Row read = session.sql("SELECT array(x'01'), map(x'02', array(1.50))").first();
        Row written = Row.of(List.of(new byte[] {1}), Map.of(new byte[] {2}, List.of(new BigDecimal("1.5"))));
        assertThat(read)
                .isEqualTo(written)
                .hasSameHashCodeAs(written)
                .isNotEqualTo(Row.of(List.of(new byte[] {2}), read.get(1)));
    }

    @Test
    void rowsThatShareStringsHaveEachTheirOwnValue() {
        DataFrame names = session.range(20_000)
                .selectExpr("id", "if(id % 7 = 0, NULL, concat(repeat('é', id % 3 * 20), id * id % 3001)) AS name");
        assertThat(names.collectAsList()).hasSize(20_000).allSatisfy(row -> {
            long id = row.getLong(0);
            assertThat(row.getString(1))
                    .isEqualTo(id % 7 == 0 ? null : "é".repeat((int) (id % 3 * 20)) + id * id % 3001);
        });
    }
}
