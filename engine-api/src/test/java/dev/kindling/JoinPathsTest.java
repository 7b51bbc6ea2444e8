package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ranked keys, and probe rows that go on beside their partners, against string keys with a condition on each pair. */
class JoinPathsTest {
    private static final List<String> JOINS = List.of("INNER", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI");

    /** In one partition, the keys of a shuffled join are as close together as those of a shared one. */
    @AutoClose
    final Session session = Session.builder()
            .config("spark.sql.shuffle.partitions", 1)
            .config("kindling.batch.rows", 500)
            .create();

    private void assertJoinsAgree(String from) {
        for (String join : JOINS) {
            String sql = "SELECT * FROM " + from.formatted(join) + " ON ";
            assertThat(digest(sql + "p.k = b.k"))
                    .as(sql)
                    .isEqualTo(digest(sql + "string(p.k) = string(b.k) AND p.id + b.id >= 0"));
        }
    }

    private List<Row> digest(String sql) {
        return session.sql(sql)
                .selectExpr("count(*)", "sum(hash(to_json(struct(*))))")
                .collectAsList();
    }

    private void define(String name, int rows, String key) {
        session.range(0, rows, 1, 1)
                .selectExpr(
                        "id",
                        key + " AS k",
                        "nullif(concat('s', id % 5), 's3') AS s",
                        "named_struct('a', id, 'b', array(id)) AS nested")
                .createOrReplaceTempView(name);
    }

    /** The build side has 1,000 rows whose keys are 100 apart. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id | bigint | 0",
                "id * 37 % 1000 | int | -2147483648",
                "id * 37 % 1000 | bigint | 9223372036854675807",
                "id * 37 % 900 | int | 2147383647",
                "nullif(id * 37 % 1000, 5) | bigint | -50000",
                "if(id % 9 = 4, NULL, 999 - id) | int | 0"
            })
    void rankedKeysJoinAsOthersDo(String rank, String type, long least) {
        define("b", 1000, "%s((%s) * 100 + %d)".formatted(type, rank, least));
        define(
                "p",
                4000,
                "%s(CASE id %% 50 WHEN 0 THEN NULL WHEN 1 THEN -2147483648 WHEN 2 THEN 2147483647 ELSE id * 7 %% 2000 * 50 + %d END)"
                        .formatted(type, least));
        assertJoinsAgree("p %s JOIN b");
        assertJoinsAgree("b %s JOIN p");
    }

    /** In the first batches every row has a partner, in the next some do, and in the last none does. */
    @ParameterizedTest
    @CsvSource({"1, 1", "64, 1", "1000, 100"})
    void rowsWithOnePartnerOrNoneJoinAsOthersDo(int buildRows, int spacing) {
        define("b", buildRows, "(id * 37 %% %d) * %d".formatted(buildRows, spacing));
        define(
                "p",
                3000,
                "CASE WHEN id < 1000 OR (id < 2000 AND id %% 3 = 0) THEN id %% %d * %d WHEN id %% 2 = 0 THEN -id END"
                        .formatted(buildRows, spacing));
        assertJoinsAgree("p %s JOIN b");
    }

    @Test
    void aBuildSideOfOneNullKeyMatchesNothing() {
        define("b", 1, "nullif(id, 0)");
        define("p", 100, "nullif(id % 3, 1)");
        assertJoinsAgree("p %s JOIN b");
    }
}
