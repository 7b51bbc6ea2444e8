package dev.kindling.bench;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.sum;
import static java.util.Objects.requireNonNull;

import dev.kindling.DataFrame;
import dev.kindling.Pair;
import dev.kindling.Session;
import dev.kindling.types.DataTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** One way to call Kindling, over cached rows of an id, a name and a price. */
record InterfaceWork(int rows, Call call) implements Workload {
    /** A row as a Java object. */
    public record Item(long id, String name, double price) {}

    @FunctionalInterface
    interface Call {
        Callable<Object> prepare(Session session, DataFrame items);
    }

    static Map<String, Workload> all() {
        Map<String, Call> calls = new LinkedHashMap<>();
        calls.put(
                "fluent",
                (session, items) -> () -> items.filter(col("price").gt(10))
                        .groupBy("name")
                        .agg(sum("price"))
                        .collectAsList()
                        .size());
        calls.put(
                "sql",
                (session, items) ->
                        () -> session.sql("SELECT name, sum(price) FROM items WHERE price > 10 GROUP BY name")
                                .collectAsList()
                                .size());
        calls.put(
                "rdd",
                (session, items) -> () -> items.javaRDD()
                        .mapToPair(row -> Pair.of(requireNonNull(row.getString(1)), row.getDouble(2)))
                        .reduceByKey(Double::sum)
                        .collect()
                        .size());
        calls.put("udf", (session, items) -> {
            session.udf().register("weigh", (String name, Long id) -> name.length() + id, DataTypes.LongType);
            return () -> items.selectExpr("sum(weigh(name, id))").first();
        });
        calls.put("records-in", (session, items) -> {
            List<Item> records = items.collectAsList(Item.class);
            return () -> session.createDataFrame(records, Item.class).count();
        });
        calls.put(
                "records-out",
                (session, items) -> () -> items.collectAsList(Item.class).size());
        calls.put("collect", (session, items) -> () -> items.collectAsList().size());
        calls.put("arrow-out", (session, items) -> () -> exportAll(items));
        Map<String, Workload> all = new LinkedHashMap<>();
        calls.forEach((name, call) -> {
            all.put("api-" + name + "-1k", new InterfaceWork(1000, call));
            all.put("api-" + name + "-10m", new InterfaceWork(10_000_000, call));
        });
        return all;
    }

    private static long exportAll(DataFrame items) throws IOException {
        long rows = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = items.toArrowReader(allocator)) {
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getRowCount();
            }
        }
        return rows;
    }

    @Override
    public Set<Engine> engines() {
        return EnumSet.of(Engine.KINDLING);
    }

    /** Arrow's own allocator needs this. */
    @Override
    public List<String> jvmFlags() {
        return List.of("--add-opens=java.base/java.nio=ALL-UNNAMED");
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        DataFrame items = session.range(rows)
                .selectExpr("id", "concat('item ', id * 7 % 500) AS name", "id % 9973 / 8 AS price")
                .cache();
        items.createOrReplaceTempView("items");
        items.count();
        Callable<Object> run = call.prepare(session, items);
        return () -> run.call().toString();
    }
}
