package dev.kindling.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource({
        "kindling.codegen.afterRows, many, a whole number",
        "spark.sql.adaptive.skewJoin.skewedPartitionFactor, NaN, a number",
        "spark.sql.sources.partitionOverwriteMode, all, 'refuse, static or dynamic'"
    })
    void aBadValueIsToldWhatWasExpected(String key, String value, String expected) {
        assertThatThrownBy(() -> Settings.defaults().with(key, value)).hasMessageContaining("expected " + expected);
    }
}
