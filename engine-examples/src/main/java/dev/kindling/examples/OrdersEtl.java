package dev.kindling.examples;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.date_format;
import static dev.kindling.Functions.lower;
import static dev.kindling.Functions.row_number;
import static dev.kindling.Functions.trim;

import dev.kindling.DataFrame;
import dev.kindling.Session;
import dev.kindling.Window;
import dev.kindling.WindowSpec;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A nightly job: cleans a feed of order changes, keeps each order's latest, and reports revenue by region and month. */
@Command(name = "orders", description = "Cleans, deduplicates, joins and pivots a feed of orders.")
final class OrdersEtl extends Example {
    /** One line of the feed. Everything but the numbers of the order and its version arrives as text. */
    record Change(long orderId, int version, String email, String placed, String amount, String status) {}

    record Customer(String email, String region) {}

    private static final List<Change> FEED = List.of(
            new Change(1, 1, "ana@example.com", "2026-01-05", "70.00", "paid"),
            new Change(1, 2, "ana@example.com", "2026-01-05", "75.50", "paid"),
            new Change(2, 1, " Ben@Example.com", "2026-02-11", " 19.99 ", "PAID"),
            new Change(3, 1, "ana@example.com", "2026-02-20", "120", "paid"),
            new Change(4, 1, "ben@example.com", "2026-03-02", "33.00", "paid"),
            new Change(4, 2, "ben@example.com", "2026-03-02", "33.00", "cancelled"),
            new Change(5, 1, "cy@example.com", "2026-03-08", "n/a", "paid"),
            new Change(6, 1, "cy@example.com", "2026-03-09", "250.00", "paid"));

    private static final List<Customer> CUSTOMERS = List.of(
            new Customer("ana@example.com", "north"),
            new Customer("ben@example.com", "south"),
            new Customer("cy@example.com", "south"));

    @Mixin
    Inspection inspection = new Inspection();

    @Override
    void run(Session session, PrintWriter out) {
        DataFrame cleaned = session.createDataFrame(FEED, Change.class)
                .withColumn("email", lower(trim(col("email"))))
                .withColumn("status", lower(col("status")))
                .withColumn("month", date_format(col("placed").try_cast("date"), "yyyy-MM"))
                .withColumn("revenue", col("amount").try_cast("decimal(12,2)"));

        WindowSpec newestFirst =
                Window.partitionBy("orderId").orderBy(col("version").desc());
        DataFrame latest = cleaned.withColumn("age", row_number().over(newestFirst))
                .filter("age = 1")
                .cache();

        DataFrame report = latest.na()
                .drop(new String[] {"month", "revenue"})
                .filter(col("status").equalTo("paid"))
                .join(session.createDataFrame(CUSTOMERS, Customer.class), "email")
                .groupBy("region")
                .pivot("month")
                .sum("revenue")
                .na()
                .fill(0)
                .orderBy("region");
        inspection.run(
                report, out, rows -> out.println("Revenue by region and month:\n" + rows.showString(20, 20, false)));

        DataFrame rejected = latest.filter("month IS NULL OR revenue IS NULL")
                .select(col("orderId").as("order_id"), col("amount"));
        out.println("Orders that could not be read:\n" + rejected.showString(20, 20, false));
    }
}
