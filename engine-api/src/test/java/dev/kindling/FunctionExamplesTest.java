package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.analyzer.ScalarRewrites;
import dev.kindling.builtin.Family;
import dev.kindling.error.KindlingException;
import dev.kindling.function.FunctionDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FunctionExamplesTest {
    @Test
    void everyDefinitionsExampleGivesItsResultBothInterpretedAndGenerated() {
        Set<FunctionDefinition.Documentation> examples = Arrays.stream(Family.values())
                .flatMap(family -> family.functions().values().stream())
                .map(FunctionDefinition::documentation)
                .filter(documentation -> !documentation.example().isEmpty())
                .collect(Collectors.toCollection(HashSet::new));
        examples.addAll(ScalarRewrites.documentation().values());
        List<String> failures = new ArrayList<>();
        for (Mode mode : List.of(Mode.DEFAULT, Mode.GENERATED_LOOPS_AND_TINY_BATCHES)) {
            try (Session session = mode.builder()
                    .config("spark.sql.session.timeZone", "America/Los_Angeles")
                    .create()) {
                for (FunctionDefinition.Documentation example : examples) {
                    String found = run(session, example.example());
                    if (!found.equals(example.result().stripTrailing())) {
                        failures.add("\n" + mode + ": " + example.example() + " gave " + found + " and not "
                                + example.result());
                    }
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    private static String run(Session session, String example) {
        try {
            return String.join(
                    ", ", Frames.linesOf(session.sql(example.startsWith("SELECT") ? example : "SELECT " + example)));
        } catch (KindlingException e) {
            return e.getMessage();
        }
    }

    @Test
    void everyNameIsDocumentedAndInOneFamily() {
        assertThat(Family.allNames()).doesNotHaveDuplicates();
        assertThat(Family.allNames())
                .filteredOn(name -> Family.find(name).stream()
                        .allMatch(overload -> overload.documentation().doc().isEmpty()))
                .isEmpty();
    }
}
