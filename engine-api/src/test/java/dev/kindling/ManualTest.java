package dev.kindling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual true: its Java examples compile and run, and its links lead somewhere. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
    private static final Pattern IMPORT = Pattern.compile("(?m)^ *import .*;");
    private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");
    private static final String CLASS = """
            import static dev.kindling.Functions.*;
            import dev.kindling.*;
            import dev.kindling.metrics.*;
            import dev.kindling.types.*;
            import java.nio.file.*;
            import java.util.List;
            import java.util.Map;
            import java.util.stream.*;
            import org.apache.arrow.vector.VectorSchemaRoot;
            import org.apache.arrow.vector.ipc.ArrowReader;
            %s
            public class %s extends ManualScene {
                protected void run() throws Exception {
            %s
                }
            }
            """;

    private static List<Path> pages() throws IOException {
        List<Path> files = new ArrayList<>(MoreFiles.listFiles(ROOT));
        files.addAll(MoreFiles.listFiles(ROOT.resolve("docs")));
        return files.stream()
                .filter(file -> file.toString().endsWith(".md"))
                .sorted()
                .toList();
    }

    @Test
    void theJavaExamplesCompileAndRun(@TempDir Path classes, @TempDir Path work) throws Exception {
        List<String> examples = new ArrayList<>();
        for (Path page : pages()) {
            // Its example needs Spark, so engine-spark's tests compile it.
            if (!page.endsWith("scaling-out.md")) {
                examples.addAll(extract(page, classes));
            }
        }
        assertThat(examples).contains("README_1", "extending_4");

        String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-cp", classPath));
        examples.forEach(
                example -> arguments.add(classes.resolve(example + ".java").toString()));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(new String[0]));
        assertThat(status).as(errors.toString(UTF_8)).isZero();

        // The examples have relative paths, and only a new process can have another working directory.
        ProcessBuilder scenes = Jvm.of(
                List.of("-XX:TieredStopAtLevel=1", "-cp", classPath),
                ManualScene.class,
                examples.toArray(new String[0]));
        assertThat(Jvm.outputOf(scenes.directory(work.toFile()))).containsSubsequence(examples);
    }

    /** Writes each of a page's examples as a class, and gives their names. */
    private static List<String> extract(Path page, Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        for (MatchResult example :
                EXAMPLE.matcher(Files.readString(page)).results().toList()) {
            String name = MoreFiles.getNameWithoutExtension(page).replace('-', '_') + "_" + (names.size() + 1);
            String imports = IMPORT.matcher(example.group(1))
                    .results()
                    .map(MatchResult::group)
                    .collect(Collectors.joining("\n"));
            String body = IMPORT.matcher(example.group(1)).replaceAll("");
            Files.writeString(folder.resolve(name + ".java"), CLASS.formatted(imports, name, body));
            names.add(name);
        }
        return names;
    }

    @Test
    void linksLeadToFilesAndHeadings() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link in " + page).exists();
                if (link.group(2) != null) {
                    assertThat(anchors(target)).as("a link in " + page).contains(link.group(2));
                }
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }
}
