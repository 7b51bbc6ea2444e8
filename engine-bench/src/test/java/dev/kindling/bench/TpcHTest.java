package dev.kindling.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TPC-H at a small scale. {@code -Dregenerate} writes the plans anew. */
class TpcHTest {
    private static final Path PLANS = Path.of("src", "test", "resources", "tpch-plans");

    @TempDir
    Path data;

    @Test
    void everyQueryHasItsPlanAndDuckDbsAnswer() throws Exception {
        Suite suite = Suite.named("tpch", 0.02);
        suite.generateAll(data);
        try (Session session = Session.builder()
                        .config("spark.sql.planChangeValidation", true)
                        .config("kindling.memory.limit", "1g")
                        .create();
                SqlEngine duck = SqlEngine.start(Engine.DUCKDB, suite)) {
            SqlEngine ours = new SqlEngine.Kindling(session);
            for (String table : suite.tables()) {
                ours.register(table, suite.fileOf(table, data), false);
                duck.register(table, suite.fileOf(table, data), false);
            }
            for (Map.Entry<String, String> query : suite.queries().entrySet()) {
                String plan = session.sql(query.getValue()).explainString(false);
                Path golden = PLANS.resolve(query.getKey() + ".txt");
                if (System.getProperty("regenerate") != null) {
                    Files.writeString(Files.createDirectories(PLANS).resolve(golden.getFileName()), plan);
                }
                assertThat(golden).content(UTF_8).isEqualTo(plan);
                assertThat(SavedAnswers.difference(
                                SavedAnswers.lines(ours.run(query.getValue())),
                                SavedAnswers.lines(duck.run(query.getValue()))))
                        .as(query.getKey())
                        .isEmpty();
            }
        }
    }
}
