package dev.kindling.bench.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifferentialTest {
    @Test
    void generatedQueriesGiveSparksAnswers(@TempDir Path answers) throws IOException {
        List<String> differences = new ArrayList<>();
        int errors = new Differential(differences::add).run(1, 400, answers).size();

        assertThat(differences).isEmpty();
        assertThat(errors)
                .as("queries that both engines refuse, which prove little")
                .isLessThan(80);
    }
}
