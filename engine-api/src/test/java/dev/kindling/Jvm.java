package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Programs in JVMs of their own, on the tests' class path. */
final class Jvm {
    private Jvm() {}

    /** A {@code -cp} among the options replaces that class path. */
    static ProcessBuilder of(List<String> options, Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** What a program prints on both streams. It must succeed, and one that hangs is killed. */
    static String outputOf(ProcessBuilder program) throws IOException, InterruptedException {
        Path log = Files.createTempFile("jvm", ".log");
        Process process =
                program.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(5, TimeUnit.MINUTES);
            String output = Files.readString(log);
            assertThat(ended).as("The program ends. It printed:%n%s", output).isTrue();
            assertThat(process.exitValue())
                    .as("The exit status after:%n%s", output)
                    .isZero();
            return output;
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(log);
        }
    }
}
