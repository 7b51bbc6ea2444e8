package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Strings that a Parquet file has as codes, against the same strings computed plainly. */
class CodedStringsTest {
    private static final List<String> QUERIES = List.of(
            "SELECT few, own, count(*), min(many), max(few) FROM %1$s GROUP BY few, own",
            "SELECT id, few, own, max(many) FROM %1$s GROUP BY id, few, own",
            "SELECT few, count(DISTINCT own), array_sort(collect_set(own)), mode(own, true), max_by(many, id) FROM %1$s GROUP BY few",
            "SELECT few, own, grouping_id(), count(*) FROM %1$s GROUP BY ROLLUP (few, own)",
            "SELECT min(few), max(few), min(own), max(own), min(many), max(many), min(DISTINCT own), max(own) FILTER (WHERE id %% 1000 = 999), min(own) FILTER (WHERE id < 0) FROM %1$s",
            "SELECT id DIV 1500, min(own), max(own) FROM %1$s GROUP BY 1",
            "SELECT /*+ REPARTITION(3) */ * FROM (SELECT few, own FROM %1$s UNION ALL SELECT NULL, string(id) FROM range(70) UNION ALL SELECT own, few FROM %1$s)",
            "SELECT * FROM %1$s a LEFT JOIN (SELECT * FROM %1$s WHERE id %% 3 = 0) b ON a.id = b.id",
            "SELECT * FROM %1$s a FULL JOIN (SELECT * FROM %1$s WHERE id %% 500 = 1) b ON a.own = b.own AND a.few <=> b.few",
            "SELECT id, lag(own) OVER (PARTITION BY few ORDER BY own, id), min(own) OVER (PARTITION BY few) FROM %1$s",
            "SELECT few, own, id FROM %1$s ORDER BY own DESC, few, id LIMIT 200",
            "SELECT few, own FROM %1$s EXCEPT ALL SELECT few, own FROM %1$s WHERE id %% 4 = 0");

    private static final int FILES = 3;
    private static final int FILE_ROWS = 2000;

    @TempDir
    private Path folder;

    /** Each file has the same entries for {@code few}, others for {@code own}, and too many to keep for {@code many}. */
    private static DataFrame plain(Session session, int from, int to) {
        return session.range(from, to, 1, 1)
                .selectExpr(
                        "id",
                        "element_at(array('', 'é', NULL, 'a long string that is not its own key'), int(id % 4) + 1) AS few",
                        "if(id % 11 = 0, NULL, concat('same start ', id DIV 2000, id * id % 13)) AS own",
                        "string(id DIV 2) AS many");
    }

    @ParameterizedTest
    @EnumSource(names = {"DEFAULT", "SEVEN_PARTITIONS_ON_DISK", "SPILLING"})
    void queriesGiveTheSameRows(Mode mode) {
        try (Session session = mode.builderForManyRows().create();
                Session general = Session.create()) {
            for (int file = 0; file < FILES; file++) {
                ParquetFiles.write(
                        plain(general, file * FILE_ROWS, (file + 1) * FILE_ROWS), folder.resolve(file + ".parquet"));
            }
            if (mode == Mode.SPILLING) {
                // Room for the pages of a scan, but not for the larger tables.
                session.conf().set("kindling.threads", 1);
                session.conf().set("kindling.memory.limit", "150k");
            }
            session.read().parquet(folder.toString()).createOrReplaceTempView("coded");
            plain(general, 0, FILES * FILE_ROWS).createOrReplaceTempView("plain");
            for (String query : QUERIES) {
                assertThat(Frames.sortedLinesOf(session.sql(query.formatted("coded"))))
                        .as(query)
                        .isEqualTo(Frames.sortedLinesOf(general.sql(query.formatted("plain"))));
            }
        }
    }
}
