package dev.kindling.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindling.error.KindlingException;
import dev.kindling.format.file.PartitionColumns;
import dev.kindling.types.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** A path as the driver of a classic session sees it. */
final class HadoopPath {
    private final Path path;
    private final FileSystem system;

    HadoopPath(SparkSession spark, String text) {
        Configuration configuration = new Configuration(spark.sparkContext().hadoopConfiguration());
        CollectionConverters.asJava(spark.conf().getAll()).forEach(configuration::set);
        try {
            system = new Path(text).getFileSystem(configuration);
        } catch (IOException e) {
            throw new KindlingException(
                    "PATH_NOT_FOUND", "The cluster cannot reach " + text + ": " + e.getMessage(), e);
        }
        path = system.makeQualified(new Path(text));
    }

    /** The path, if it is on the file system that the driver has mounted. */
    Optional<java.nio.file.Path> local() {
        URI uri = path.toUri();
        return uri.getScheme().equals("file") ? Optional.of(java.nio.file.Path.of(uri.getPath())) : Optional.empty();
    }

    /** The partition columns that were noted for the table of the file whose URI this is, or none. */
    StructType partitionTypesAbove() {
        try {
            for (Path folder = new Path(URI.create(path.toString())).getParent();
                    folder.getName().contains("=");
                    folder = folder.getParent()) {
                Path file = new Path(folder.getParent(), PartitionColumns.TYPES_FILE);
                if (system.exists(file)) {
                    try (InputStream in = system.open(file)) {
                        return StructType.fromDDL(new String(in.readAllBytes(), UTF_8));
                    }
                }
            }
            return new StructType();
        } catch (IOException e) {
            throw new KindlingException(
                    "FAILED_READ_FILE", "Could not read the partition types of " + path + ": " + e, e);
        }
    }

    void notePartitionTypes(StructType columns) {
        try (OutputStream out = system.create(new Path(path, PartitionColumns.TYPES_FILE))) {
            out.write(columns.toDDL().getBytes(UTF_8));
        } catch (IOException e) {
            throw new KindlingException(
                    "TASK_WRITE_FAILED", "Could not note the partition types of " + path + ": " + e, e);
        }
    }

    boolean exists() {
        try {
            return system.exists(path);
        } catch (IOException e) {
            throw new KindlingException("TASK_WRITE_FAILED", "Could not look for " + path + ": " + e, e);
        }
    }
}
