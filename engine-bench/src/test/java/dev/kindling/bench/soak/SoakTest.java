package dev.kindling.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SoakTest {
    @Test
    void aSmallSoakGivesRightAnswersOrClearErrorsAndLeaksNothing() throws Exception {
        Soak soak = new Soak();
        soak.queries = 1500;
        soak.faults = 150;
        assertThat(soak.call()).isZero();
    }

    @Test
    void closedSessionsLeakNothing() throws Exception {
        SessionChurn churn = new SessionChurn();
        churn.sessions = 300;
        assertThat(churn.call()).isZero();
    }
}
