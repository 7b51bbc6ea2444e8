package dev.kindling.bench.differential;

import java.util.ArrayList;
import java.io.IOException;
import java.util.List;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
class DifferentialTest {
    @Test
    void generatedQueriesGiveSparksAnswers(@TempDir Path answers) throws IOException {
        List<String> differences = new ArrayList<>();
        int errors = new Differential(differences::add).run(1, 400, answers).size();

        assertThat(differences).isEmpty();
        assertThat(errors).as("queries that both engines refuse, which prove little").isLessThan(80);
    }
}
