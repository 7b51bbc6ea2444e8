package dev.kindling.spark;

import dev.kindling.types.StructType;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * How Spark is to read some files of one format.
 *
 * @param schema the columns in the files
 * @param read gives those and the partition columns, by name. A name that both have is the partition's
 */
record Decoding(StructType schema, Function<SparkSession, Dataset<Row>> read) {}
