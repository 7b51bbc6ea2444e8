package dev.kindling.bench.differential;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
class DifferentialTest {
    @Test
    void generatedQueriesGiveSparksAnswers() throws IOException {
        List<String> differences = new ArrayList<>();
        Differential.run(1, 400, differences::add);

        assertThat(differences).isEmpty();
    }
}
