package dev.kindling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetPruningTest {
    @AutoClose
    private final Session session = Session.create();

    @TempDir
    private Path folder;

    private long figure(String name) {
        return session.lastJob().orElseThrow().operators().stream()
                .mapToLong(operator -> operator.counts().getOrDefault(name, 0L))
                .sum();
    }

    @Test
    void fieldsAreReadRightWhereAUnionAlsoGetsTheColumnFromElsewhere() {
        DataFrame table = session.read()
                .parquet(ParquetFiles.write(
                        session.range(2)
                                .selectExpr(
                                        "id",
                                        "named_struct('a', id, 'b', id + 10) AS s",
                                        "named_struct('a', id + 20, 'b', id + 30) AS other",
                                        "array(named_struct('a', id, 'b', id + 10)) AS list"),
                        folder.resolve("t.parquet")));
        DataFrame renamed = table.filter("false")
                .select("s", "id")
                .union(table.selectExpr("other", "s.b"))
                .repartition(2);
        assertThat(renamed.selectExpr("s.b", "id").collectAsList())
                .containsExactlyInAnyOrder(Row.of(30L, 10L), Row.of(31L, 11L));
        for (DataFrame rows : List.of(table.select("id", "s"), table.selectExpr("id", "explode(list) AS s"))) {
            DataFrame cached = rows.filter("id = 1").cache();
            assertThat(cached.selectExpr("s.b").union(rows.selectExpr("s.b")).collectAsList())
                    .containsExactlyInAnyOrder(Row.of(11L), Row.of(10L), Row.of(11L));
        }
    }

    @Test
    void skipsRowGroupsPagesAndDictionaries() {
        DataFrame table = session.read()
                .parquet(ParquetFiles.write(
                        session.range(0, 300_000, 1, 1)
                                .selectExpr("id", "if(id % 2 = 0, 'a', 'z') AS tag", "id % 100 AS part"),
                        folder.resolve("t.parquet")));
        assertThat(table.filter("id = 140000").collectAsList()).containsExactly(Row.of(140_000L, "a", 0L));
        assertThat(figure("row groups skipped by statistics")).isEqualTo(2);
        assertThat(figure("rows skipped by page statistics")).isGreaterThan(90_000);
        assertThat(table.filter("tag = 'm'").collectAsList()).isEmpty();
        assertThat(figure("rows skipped by dictionaries")).isEqualTo(300_000);
        assertThat(table.filter("part < 10").collectAsList()).hasSize(30_000);
        assertThat(figure("rows skipped by filters")).isEqualTo(270_000);
        assertThat(table.filter("tag IS NULL").collectAsList()).isEmpty();
        assertThat(figure("row groups skipped by statistics")).isEqualTo(3);
        assertThat(table.filter("id > 5").select("tag").explainString(false))
                .contains("GreaterThan(id,5)", "ReadSchema: struct<id:bigint,tag:string>");
    }

    @Test
    void randomFiltersKeepTheRowsThatTheyKeepInMemory() {
        DataFrame given = session.range(0, 140_000, 1, 1)
                .selectExpr(
                        "id",
                        "if(id % 11 = 0 OR id BETWEEN 60000 AND 100000, null, cast(id % 97 - 40 AS int)) AS small",
                        "if(id % 5 = 0, null, xxhash64(id)) AS sparse",
                        "cast(id % 1000 / 10 AS decimal(9,2)) AS price",
                        "cast(xxhash64(id % 50) AS decimal(30,0)) * 1000 AS huge",
                        "if(id = 50000, double('nan'), id / 2 - 10) AS real",
                        "if(id % 3 = 0, null, concat('k', if(id < 70000, id % 20, id))) AS word",
                        "concat(repeat('é', 40), id DIV 20000) AS long",
                        "id % 9 = 0 AS flag",
                        "date_add(date'2020-01-01', cast(id DIV 1000 AS int)) AS day")
                .cache();
        DataFrame stored = session.read().parquet(ParquetFiles.write(given, folder.resolve("t.parquet")));
        List<Row> samples = given.filter("id % 5000 < 2").collectAsList();
        String[] names = given.columns();
        Random random = new Random(7);
        for (int round = 0; round < 120; round++) {
            Column condition = Functions.lit(true);
            for (int terms = 1 + random.nextInt(3); terms > 0; terms--) {
                int at = random.nextInt(names.length);
                List<Column> values = random.ints(4, 0, samples.size())
                        .mapToObj(row -> Functions.lit(samples.get(row).get(at))
                                .cast(given.schema().apply(at).dataType()))
                        .toList();
                condition = condition.and(randomTerm(Functions.col(names[at]), values, random));
            }
            String[] digest = {"count(*)", "bit_xor(xxhash64(" + String.join(",", names) + "))"};
            assertThat(stored.filter(condition).selectExpr(digest).collectAsList())
                    .as(condition.toString())
                    .isEqualTo(given.filter(condition).selectExpr(digest).collectAsList());
        }
    }

    private static Column randomTerm(Column column, List<Column> values, Random random) {
        Column value = values.get(0);
        return List.of(
                        column.isNull(),
                        column.isNotNull(),
                        column.equalTo(value),
                        column.lt(value),
                        column.leq(value),
                        column.gt(value),
                        column.geq(value),
                        column.isin(values.toArray()))
                .get(random.nextInt(8));
    }

    @Test
    void boundsThatLeaveOutNaNDoNotHideIt() throws IOException {
        String file = ParquetFiles.write(
                session.sql("SELECT * FROM VALUES (1d), (double('nan')) t(x)"), folder.resolve("t.parquet"));
        byte[] one = Longs.toByteArray(Long.reverseBytes(Double.doubleToLongBits(1)));
        ParquetFiles.setStatistics(file, new Statistics().setMin_value(one).setMax_value(one));
        assertThat(session.read().parquet(file).filter("x > 5").count()).isEqualTo(1);
        assertThat(session.read().parquet(file).filter("x < 0").collectAsList()).isEmpty();
        assertThat(figure("row groups skipped by statistics")).isEqualTo(1);
    }

    @Test
    void oldBoundsOfStringsAreNotTrusted() throws IOException {
        String file = ParquetFiles.write(
                session.sql("SELECT * FROM VALUES ('aé'), ('az'), ('b') t(x)"), folder.resolve("t.parquet"));
        ParquetFiles.setStatistics(
                file, new Statistics().setMin("aé".getBytes(UTF_8)).setMax("b".getBytes(UTF_8)));
        assertThat(session.read().parquet(file).filter("x = 'az'").count()).isEqualTo(1);
    }

    @Test
    void everyRowGroupIsReadOnceAtAnySplitSize() {
        String file = ParquetFiles.write(
                session.range(400_000).selectExpr("id", "xxhash64(id) AS noise"), folder.resolve("t.parquet"));
        for (String size : List.of("100k", "700k", "128m")) {
            session.conf().set("spark.sql.files.maxPartitionBytes", size);
            assertThat(session.read()
                            .parquet(file)
                            .selectExpr("count(*)", "sum(id)")
                            .collectAsList())
                    .containsExactly(Row.of(400_000L, 79_999_800_000L));
        }
    }
}
