package dev.kindling.bench;

import java.util.List;
import java.util.stream.Stream;

/** The engines that are compared. */
enum Engine {
    KINDLING,
    DUCKDB,
    SPARK;

    /** Spark needs these on JDK 17. The others run with no flag but the heap size. */
    List<String> jvmFlags() {
        return this != SPARK
                ? List.of()
                : Stream.of(
                                "java.nio",
                                "java.io",
                                "java.lang",
                                "java.lang.invoke",
                                "java.util",
                                "sun.nio.ch",
                                "sun.util.calendar")
                        .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                        .toList();
    }
}
