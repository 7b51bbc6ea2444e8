package dev.kindling.bench;

import dev.kindling.Pair;
import dev.kindling.Rdd;
import dev.kindling.Session;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Joins 4 million pairs to 1 million on scattered long keys. Both sides are made in the tasks, and shuffled. */
final class RddJoin implements Workload {
    private static final int PARTITIONS = 8;
    private static final int ORDERS = 4_000_000;
    private static final int CUSTOMERS = 1_000_000;
    private static final List<Integer> PARTS =
            IntStream.range(0, PARTITIONS).boxed().toList();

    @Override
    public Set<Engine> engines() {
        return EnumSet.of(Engine.KINDLING, Engine.SPARK);
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return () -> {
            Rdd<Integer> parts = session.parallelize(PARTS, PARTITIONS);
            return parts.flatMap(part -> ids(part, ORDERS))
                    .mapToPair(id -> Pair.of(key(id), id))
                    .join(parts.flatMap(part -> ids(part, CUSTOMERS))
                            .mapToPair(id -> Pair.of(key(id), "customer " + id)))
                    .map(joined -> joined.value().key() * joined.value().value().length())
                    .reduce(Long::sum)
                    .toString();
        };
    }

    @Override
    public Callable<String> onSpark(SparkSession spark, Path data) {
        return () -> {
            JavaRDD<Integer> parts =
                    JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(PARTS, PARTITIONS);
            return parts.flatMap(part -> ids(part, ORDERS))
                    .mapToPair(id -> new Tuple2<>(key(id), id))
                    .join(parts.flatMap(part -> ids(part, CUSTOMERS))
                            .mapToPair(id -> new Tuple2<>(key(id), "customer " + id)))
                    .map(joined -> joined._2()._1() * joined._2()._2().length())
                    .reduce(Long::sum)
                    .toString();
        };
    }

    private static Iterator<Long> ids(int part, int total) {
        return LongStream.range((long) part * total / PARTITIONS, (part + 1L) * total / PARTITIONS)
                .iterator();
    }

    private static long key(long id) {
        return id % CUSTOMERS * 0x9E3779B97F4A7C15L;
    }
}
