package dev.kindling.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kindling.Functions;
import dev.kindling.Session;
import dev.kindling.analyzer.ScalarRewrites;
import dev.kindling.builtin.Family;
import dev.kindling.error.KindlingException;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.tree.Trees;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

/** The function reference comes from the definitions. It is made here, where Spark can say which functions are missing. */
class FunctionsPageTest {
    private static final Set<String> SPARK = new TreeSet<>(
            CollectionConverters.asJava(FunctionRegistry.expressions().keySet()));

    /** Spark lists these as functions, and the parser reads them as syntax. */
    private static final Set<String> SYNTAX = Set.of("and", "or", "in", "between", "when", "cast", "!", "==");

    private static final Set<String> JAVA_KEYWORDS = Set.of("if", "char", "int", "float", "double", "boolean");

    @AutoClose
    final Session session = Session.create();

    private boolean isSupported(String name) {
        return SYNTAX.contains(name)
                || Stream.of("", "1", "1, 1").anyMatch(arguments -> {
                    try {
                        return session.sql("SELECT `" + name + "`(" + arguments + ")")
                                        .schema()
                                        .size()
                                > 0;
                    } catch (KindlingException e) {
                        return !e.getCondition().equals("UNRESOLVED_ROUTINE")
                                && !e.getCondition().equals("UNSUPPORTED_FEATURE");
                    }
                });
    }

    @Test
    void atLeast350OfSparksNamesAreCallableFromSqlAndFromJava() {
        Set<String> methods =
                Arrays.stream(Functions.class.getMethods()).map(Method::getName).collect(Collectors.toSet());
        List<String> named = SPARK.stream()
                .filter(name -> name.matches("\\w+") && !SYNTAX.contains(name) && !JAVA_KEYWORDS.contains(name))
                .filter(this::isSupported)
                .toList();

        assertThat(named).hasSizeGreaterThanOrEqualTo(350).isSubsetOf(methods);
    }

    /** Run with {@code -Dregenerate} to rewrite the page. */
    @Test
    void thePageListsEveryFunction() throws IOException {
        Map<Boolean, List<String>> bySupport = SPARK.stream().collect(Collectors.partitioningBy(this::isSupported));
        StringBuilder text =
                new StringBuilder("# Functions\n\n" + bySupport.get(true).size() + " of Spark's " + SPARK.size() + """
                 built-in names work in SQL, in `expr`, and from `Functions`, with Spark's arguments and results.
                Use `call_function` for one whose name is a Java keyword. The examples are in the zone America/Los_Angeles.
                """);
        for (Family family : Family.values()) {
            String title = family.name().charAt(0)
                    + family.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
            text.append("\n## " + title + "\n\n| Name | Takes | Gives | Example |\n|---|---|---|---|\n");
            new TreeMap<>(family.functions().asMap()).forEach((name, overloads) -> text.append(row(name, overloads)));
        }
        Map<String, FunctionDefinition.Documentation> rewrites = ScalarRewrites.documentation();
        text.append("\n## Conditionals, lambdas and shorthands\n\n| Name | Gives | Example |\n|---|---|---|\n");
        rewrites.forEach((name, said) -> text.append(row(List.of("`" + name + "`"), said)));
        text.append("\n## Generators, windows and other forms\n\n"
                + names(Trees.filter(
                        bySupport.get(true), name -> Family.find(name).isEmpty() && !rewrites.containsKey(name))));
        text.append("\n## Missing\n\n" + names(bySupport.get(false)));
        Path page = Path.of("..", "docs", "functions.md");
        if (System.getProperty("regenerate") != null) {
            Files.writeString(page, text);
        }
        assertThat(page).usingCharset(UTF_8).hasContent(text.toString());
    }

    private static String row(String name, Collection<FunctionDefinition> overloads) {
        FunctionDefinition.Documentation said = overloads.stream()
                .map(FunctionDefinition::documentation)
                .filter(some -> !some.doc().isEmpty())
                .findFirst()
                .orElseThrow();
        String takes = overloads.stream()
                .map(overload -> "`(" + overload.signature().parameterText() + ")`")
                .distinct()
                .sorted()
                .collect(Collectors.joining(" "));
        return row(List.of("`" + name + "`", takes), said);
    }

    private static String row(List<String> firstCells, FunctionDefinition.Documentation said) {
        String example = said.example().isEmpty() ? "" : "`" + said.example() + "` is `" + said.result() + "`";
        return Trees.concat(firstCells, List.of(said.doc(), example)).stream()
                .map(cell -> cell.replace("|", "\\|").replace("\n", " "))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String names(List<String> names) {
        return Lists.partition(names, 6).stream()
                .map(some -> Trees.join(Trees.map(some, name -> "`" + name + "`")))
                .collect(Collectors.joining(",\n", "", "\n"));
    }
}
