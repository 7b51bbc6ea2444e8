package dev.kindling.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page's examples need a cluster, so they are compiled and not run. */
class ScalingOutPageTest {
    @Test
    void theExamplesCompile(@TempDir Path folder) throws IOException {
        String examples = Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(Path.of("..", "docs", "scaling-out.md")))
                .results()
                .map(example -> "{" + example.group(1) + "}")
                .collect(Collectors.joining());
        Path source = Files.writeString(folder.resolve("Page.java"), """
                import dev.kindling.*;
                import dev.kindling.spark.*;
                class Page { void run(org.apache.spark.sql.SparkSession sparkSession) { %s } }
                """.formatted(examples));

        assertThat(examples).contains("SparkBackend");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
    }
}
