package dev.kindling.bench;

import dev.kindling.Pair;
import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** The classic word count, with the same lambdas in both engines. */
final class RddWordCount implements Workload {
    @Override
    public Set<Engine> engines() {
        return EnumSet.of(Engine.KINDLING, Engine.SPARK);
    }

    @Override
    public void generate(Path data) throws IOException {
        GeneratedText.generate(data);
    }

    @Override
    public Callable<String> onKindling(Session session, Path data) {
        return () -> session.textFile(GeneratedText.in(data))
                .flatMap(RddWordCount::words)
                .mapToPair(word -> Pair.of(word, 1))
                .reduceByKey(Integer::sum)
                .map(pair -> (long) pair.key().hashCode() * pair.value())
                .reduce(Long::sum)
                .toString();
    }

    @Override
    public Callable<String> onSpark(SparkSession spark, Path data) {
        return () -> JavaSparkContext.fromSparkContext(spark.sparkContext())
                .textFile(GeneratedText.in(data).toString())
                .flatMap(RddWordCount::words)
                .mapToPair(word -> new Tuple2<>(word, 1))
                .reduceByKey(Integer::sum)
                .map(pair -> (long) pair._1().hashCode() * pair._2())
                .reduce(Long::sum)
                .toString();
    }

    private static Iterator<String> words(String line) {
        return Arrays.asList(line.split(" ", 0)).iterator();
    }
}
