package com.example;

import static dev.kindling.testing.DataFrameAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.DataFrame;
import dev.kindling.Row;
import dev.kindling.Session;
import java.util.List;
import org.junit.jupiter.api.Test;

class SalesTest {
    record Sale(String category, int amount) {}

    @Test
    void largeSalesAreCountedWithOneShuffle() {
        try (Session session = Session.create()) {
            List<Sale> sales = List.of(new Sale("books", 250), new Sale("books", 900), new Sale("toys", 20));
            DataFrame counts = session.createDataFrame(sales, Sale.class)
                    .filter("amount > 200")
                    .groupBy("category")
                    .count();
            counts.explain(true);

            assertThat(counts.explainString(true)).contains("== Optimized Logical Plan ==", "== Physical Plan ==");
            assertThat(counts).plan().hasShuffles(1);
            assertThat(counts).hasRows(Row.of("books", 2));
        }
    }
}
