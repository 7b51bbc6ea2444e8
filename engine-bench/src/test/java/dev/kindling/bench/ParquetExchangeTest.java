package dev.kindling.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.Row;
import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark and DuckDB read our files as we do, and we read theirs as they do. */
class ParquetExchangeTest {
    private static final int ROWS = 40_000;
    private static final String COMMON = """
            id, id % 3 = 0 AS flag, tinyint(id % 100) AS tiny, smallint(id % 30000) AS small,
            if(id % 7 = 0, null, hash(id)) AS medium, xxhash64(id) AS large, float(id % 64 / 4) AS single,
            if(id = 77, double('nan'), id / 8) AS real, if(id % 5 = 0, null, concat('é', id % 40)) AS tag,
            concat(repeat('x', 70), if(id < 5000, id % 9, id)) AS text, unhex(hex(id)) AS bytes,
            date_add(date'1400-01-01', int(id * 7)) AS day, timestamp_micros(id * 999999937) AS instant,
            timestamp_ntz'1960-01-01 00:00:00' + make_dt_interval(0, 0, 0, id) AS clock,
            cast(id % 999 - 500 AS decimal(7,2)) AS price, cast(hash(id) AS decimal(18,4)) AS total,
            cast(xxhash64(id) AS decimal(38,10)) AS huge,
            if(id % 4 = 0, null, slice(array(named_struct('a', id, 'b', array('p', null)), null), 1, int(id % 3))) AS items,
            map(string(id % 3), if(id % 2 = 0, null, id)) AS pairs""";
    private static final String SPARK_ONLY =
            ", make_ym_interval(1, int(id % 12)) AS months, array(make_dt_interval(int(id))) AS days, null AS nothing";
    private static final List<String> FILTERS = List.of(
            "true",
            "id > 39000",
            "text > '" + "x".repeat(70) + "9'",
            "real > 1e9",
            "tag = 'é7'",
            "huge < -9e18",
            "medium IS NULL");

    @AutoClose
    private final Session session =
            Session.builder().config("spark.sql.session.timeZone", "UTC").create();

    @TempDir
    private Path folder;

    private static String generate(String columns) {
        return "SELECT " + columns + " FROM range(0, " + ROWS + ", 1, 1)";
    }

    private static String digest(String from, String filter) {
        return "SELECT concat(count(*), ' ', bit_xor(xxhash64(string(struct(*))))) FROM " + from + " WHERE " + filter;
    }

    private String ours(String from, String filter) {
        return session.sql(digest(from, filter)).first().getString(0);
    }

    private static String table(Path path) {
        return "parquet.`" + path + "`";
    }

    private Path write(String columns, String codec) {
        Path file = folder.resolve(codec + ".parquet");
        session.sql(generate(columns))
                .write()
                .option("singleFile", "true")
                .option("compression", codec)
                .parquet(file.toString());
        return file;
    }

    @Test
    void withSpark() throws IOException {
        String expected = ours("(" + generate(COMMON + SPARK_ONLY) + ")", "true");
        try (SparkSession spark =
                LocalSpark.builder().config("spark.sql.session.timeZone", "UTC").getOrCreate()) {
            for (String codec : List.of("zstd", "gzip", "lz4", "lz4_raw")) {
                String file = table(write("id, concat(repeat('x', 99), id) AS text", codec));
                assertThat(spark.sql(digest(file, "id < 9000")).first().getString(0))
                        .as(codec)
                        .isEqualTo(ours(file, "id < 9000"));
            }
            String file = table(write(COMMON + SPARK_ONLY, "snappy"));
            assertThat(ours(file, "true")).isEqualTo(expected);
            for (String filter : FILTERS) {
                assertThat(spark.sql(digest(file, filter)).first().getString(0))
                        .as(filter)
                        .isEqualTo(ours(file, filter));
            }
            for (String version : List.of("v1", "v2")) {
                Path theirs = folder.resolve(version);
                spark.conf().set("spark.sql.parquet.writeLegacyFormat", version.equals("v1"));
                spark.sql("SELECT * FROM " + file)
                        .write()
                        .option("parquet.writer.version", version)
                        .parquet(theirs.toString());
                for (String filter : FILTERS) {
                    assertThat(ours(table(theirs), filter))
                            .as(version + " " + filter)
                            .isEqualTo(ours(file, filter));
                }
            }
            Path legacy = folder.resolve("legacy");
            spark.conf().set("spark.sql.session.timeZone", "America/Los_Angeles");
            spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
            spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
            spark.sql("SELECT day, timestamp(day) AS instant FROM " + file + " WHERE id % 50 = 0")
                    .write()
                    .parquet(legacy.toString());
            spark.conf().set("spark.sql.session.timeZone", "UTC");
            assertThat(ours(table(legacy), "true"))
                    .isEqualTo(spark.sql(digest(table(legacy), "true")).first().getString(0));
        }
    }

    @Test
    void withDuckDb() throws SQLException, IOException {
        Path file = write(COMMON, "snappy");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            for (String filter : FILTERS) {
                try (ResultSet count = statement.executeQuery("SELECT count(*) FROM '" + file + "' WHERE " + filter)) {
                    assertThat(count.next()).isTrue();
                    assertThat(ours(table(file), filter)).as(filter).startsWith(count.getLong(1) + " ");
                }
            }
            String expected = ours("(" + generate(COMMON) + ")", "true");
            for (String options :
                    List.of("COMPRESSION snappy", "COMPRESSION zstd, PARQUET_VERSION v2", "COMPRESSION lz4")) {
                Path theirs = folder.resolve(options + ".parquet");
                statement.execute("COPY (FROM '" + file + "') TO '" + theirs + "' (" + options + ")");
                assertThat(ours(table(theirs), "true")).as(options).isEqualTo(expected);
            }
            assertThat(Files.size(file)).isLessThan(Files.size(folder.resolve("COMPRESSION snappy.parquet")) * 11 / 10);
            Path special = folder.resolve("special.parquet");
            statement.execute(
                    "COPY (SELECT UUID '01234567-89ab-cdef-0123-456789abcdef' AS u, TIME '01:02:03' AS t) TO '"
                            + special + "'");
            assertThat(session.read().parquet(special.toString()).first())
                    .isEqualTo(Row.of("01234567-89ab-cdef-0123-456789abcdef", Duration.ofSeconds(3723)));
        }
    }
}
