package dev.kindling.spark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A master and two workers of one core each, as processes on loopback, from the jars of this class path. */
final class StandaloneCluster implements AutoCloseable {
    private final Path home;
    private final String url;
    private final List<Process> processes = new ArrayList<>();

    StandaloneCluster(Path home) throws IOException {
        this.home = home;
        // A worker starts executors from a distribution's folder of jars, to which the driver adds its class path.
        Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        url = "spark://127.0.0.1:" + port;
        start("master.Master", "--port", String.valueOf(port));
        for (String worker : List.of("first", "second")) {
            start(
                    "worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "600m",
                    "--work-dir",
                    home.resolve(worker).toString(),
                    url);
        }
    }

    static String classPath() {
        return System.getProperty("java.class.path");
    }

    String url() {
        return url;
    }

    private void start(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-Dlog4j.configurationFile=org/apache/spark/log4j2-defaults.properties",
                "-cp",
                classPath(),
                "org.apache.spark.deploy." + program,
                "--host",
                "127.0.0.1",
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(processes.size() + ".log").toFile());
        process.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(), "SPARK_LOCAL_IP", "127.0.0.1", "SPARK_SCALA_VERSION", "2.13"));
        processes.add(process.start());
    }

    @Override
    public void close() {
        List<ProcessHandle> all = processes.stream()
                .flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
    }
}
