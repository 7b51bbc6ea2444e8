package dev.kindling.bench;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.expr;
import static dev.kindling.Functions.sum;

import com.google.common.collect.ImmutableMap;
import dev.kindling.DataFrame;
import dev.kindling.Session;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Builds, plans and runs a query that is large and whose data is not. It reads 1,000 ids from a Parquet file. */
record LargePlan(Function<DataFrame, DataFrame> query) implements Workload {
    static Map<String, Workload> all() {
        return ImmutableMap.of(
                "plan-columns", new LargePlan(LargePlan::manyColumns),
                "plan-union", new LargePlan(LargePlan::longUnion),
                "plan-in-list",
                        new LargePlan(ids -> ids.filter(col("id")
                                        .isin(LongStream.range(0, 100_000)
                                                .map(value -> 3 * value)
                                                .boxed()
                                                .toArray()))
                                .agg(sum("id"))),
                "plan-join", new LargePlan(LargePlan::fortyTables),
                "plan-case-chain", new LargePlan(LargePlan::caseChain));
    }

    private static DataFrame manyColumns(DataFrame ids) {
        DataFrame frame = ids.withColumn("c0", col("id"));
        for (int column = 1; column < 2000; column++) {
            frame = frame.withColumn("c" + column, col("c" + (column - 1)).plus(1));
        }
        return frame.filter("id = 7");
    }

    private static DataFrame longUnion(DataFrame ids) {
        return IntStream.range(0, 1000)
                .mapToObj(id -> ids.filter(col("id").equalTo(id)))
                .reduce(DataFrame::union)
                .orElseThrow()
                .agg(sum("id"));
    }

    private static DataFrame fortyTables(DataFrame ids) {
        DataFrame frame = ids.select(col("id").as("k0"));
        for (int table = 1; table < 40; table++) {
            DataFrame next = ids.filter(col("id").geq(table))
                    .select(col("id").as("k" + table), col("id").mod(1000).as("f" + table));
            frame = frame.join(next, col("k" + table / 2).equalTo(col("f" + table)));
        }
        return frame.agg(sum("k39"));
    }

    private static DataFrame caseChain(DataFrame ids) {
        DataFrame frame = ids.withColumn("v", col("id"));
        for (int step = 0; step < 60; step++) {
            frame = frame.withColumn("v", expr("CASE WHEN v >= 0 THEN v + 1 ELSE v END"));
        }
        return frame.filter("v > 100").agg(sum("v"));
    }

    @Override
    public Set<Engine> engines() {
        return EnumSet.of(Engine.KINDLING);
    }

    @Override
    public void generate(Path data) {
        try (Session session = Session.create()) {
            session.range(1000).write().mode("ignore").parquet(data.resolve("ids"));
        }
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return () ->
                query.apply(session.read().parquet(data.resolve("ids"))).first().mkString(",");
    }
}
