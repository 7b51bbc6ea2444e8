package dev.kindling.bench;

import dev.kindling.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The engines that are compared. */
enum Engine {
    KINDLING,
    DUCKDB,
    SPARK,
    /** Kindling's plans, run by Spark through engine-spark. It takes part in suites, and only when it is named. */
    KINDLING_ON_SPARK;

    static final String THREADS = "kindling.threads";

    /** Those that are compared unless others are named. */
    static EnumSet<Engine> usual() {
        return EnumSet.of(KINDLING, DUCKDB, SPARK);
    }

    boolean usesSpark() {
        return this == SPARK || this == KINDLING_ON_SPARK;
    }

    /** A JVM of its own for this engine. */
    ProcessBuilder jvm(String heap, Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx" + heap));
        command.addAll(jvmFlags());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        return new ProcessBuilder(command);
    }

    /** A session with default settings, but for the thread count if {@link Bench} was given one. */
    static Session newSession() {
        Session.Builder builder = Session.builder();
        String threads = System.getProperty(THREADS);
        return (threads == null ? builder : builder.config(THREADS, threads)).create();
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Spark needs these on JDK 17. The others run with no flag but the heap size. */
    private List<String> jvmFlags() {
        return !usesSpark()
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
