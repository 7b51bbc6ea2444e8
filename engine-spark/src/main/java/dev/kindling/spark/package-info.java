/**
 * Runs a session's DataFrames and RDDs on Apache Spark. An analyzed plan becomes one Spark SQL statement over views of
 * its sources, in a Spark session that belongs to the backend. {@link dev.kindling.spark.SparkBackend} is the way in.
 */
@NullMarked
package dev.kindling.spark;

import org.jspecify.annotations.NullMarked;
