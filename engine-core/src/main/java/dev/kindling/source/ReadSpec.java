package dev.kindling.source;

import dev.kindling.types.StructType;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read as the user asked for it. Plans keep it, so that another backend can do the same read. */
public record ReadSpec(
        String format,
        List<Path> paths,
        Options options,
        @Nullable StructType schema) {}
