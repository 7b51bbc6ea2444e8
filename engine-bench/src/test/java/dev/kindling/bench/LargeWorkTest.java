package dev.kindling.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.Session;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LargeWorkTest {
    private static final long ROWS = 100_000;

    @ParameterizedTest
    @EnumSource
    void givesItsAnswerOnTwentyTimesTheLimit(LargeWork work) {
        try (Session session =
                Session.builder().config("kindling.memory.limit", "1m").create()) {
            assertThat(work.run(session, ROWS)).isEqualTo(work.expected(ROWS));
        }
    }
}
