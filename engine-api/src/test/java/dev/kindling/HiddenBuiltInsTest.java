package dev.kindling;

import static dev.kindling.Functions.call_function;
import static dev.kindling.Functions.coalesce;
import static dev.kindling.Functions.col;
import static dev.kindling.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.lambda.UDF1;
import dev.kindling.types.DataTypes;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's function hides a built-in one only where its name is written out. */
class HiddenBuiltInsTest {
    @AutoClose
    final Session session = Session.create();

    private void hide(String names) {
        for (String name : names.split(" ", -1)) {
            session.udf().register(name, (UDF1<Object, String>) value -> "mine", DataTypes.StringType);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            isnull isnotnull not; SELECT id IS NULL, id IS NOT NULL, id <> 1 FROM range(2)
            like rlike concat negative div; SELECT 'a' LIKE 'a', 'a' LIKE ANY ('b'), 'a' RLIKE 'b', 'a' || 'b', -id, 7 DIV 2 FROM range(2)
            trim substring extract; SELECT trim(BOTH FROM ' a'), substring('abc' FROM 2), extract(YEAR FROM DATE '2024-01-01')
            struct; SELECT (1, 2) IN ((1, 2), (3, 4))
            array named_struct; SELECT stack(2, 1, 2)
            array_repeat; SELECT 1 INTERSECT ALL SELECT 1
            map_entries array_sort; SELECT count(DISTINCT m) FROM VALUES (map(1, 2)) t(m)
            pmod unix_micros struct; SELECT window(TIMESTAMP '2024-01-01 10:20:00', '1 hour')
            rand; SELECT * FROM (SELECT 1) TABLESAMPLE (100 PERCENT)
            """)
    void operatorsAndClausesKeepTheirMeaning(String names, String query) {
        List<Row> before = session.sql(query).collectAsList();
        hide(names);

        assertThat(session.sql(query).collectAsList()).isEqualTo(before);
    }

    @Test
    void theMethodsOfTheApiKeepTheirMeaning() {
        hide("isnull coalesce first count");
        DataFrame rows = session.range(1).select(col("id"), col("id").isNull(), coalesce(lit(null), lit(7)));

        assertThat(rows.dropDuplicates("id").collectAsList()).containsExactly(Row.of(0L, false, 7));
        assertThat(rows.groupBy("id").count().collectAsList()).containsExactly(Row.of(0L, 1L));
    }

    @Test
    void aNameThatIsWrittenOutMeansTheUsersFunction() {
        hide("isnull max");

        assertThat(session.range(1)
                        .select(Functions.expr("isnull(id IS NULL)"), call_function("max", col("id")))
                        .collectAsList())
                .containsExactly(Row.of("mine", "mine"));
    }
}
