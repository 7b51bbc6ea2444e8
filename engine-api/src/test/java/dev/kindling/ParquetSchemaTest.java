package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.LogicalTypes;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetSchemaTest {
    @AutoClose
    private final Session session =
            Session.builder().config("spark.sql.session.timeZone", "UTC").create();

    @TempDir
    private Path folder;

    @CanIgnoreReturnValue
    private String file(String name, String select) {
        return ParquetFiles.write(session.sql("SELECT " + select), folder.resolve(name + ".parquet"));
    }

    @Test
    void columnsOfSeveralFilesAreMatchedByNameAndWidened() {
        file("a", "1 AS id, 1.5 AS price, named_struct('x', 1) AS s, null AS late");
        file("b", "named_struct('y', 'b') AS s, 5000000000 AS ID, 100.25 AS price, 'new' AS extra, array(1) AS late");
        DataFrame both = session.read().parquet(folder.toString());
        assertThat(both.schema().catalogString())
                .isEqualTo(
                        "struct<id:bigint,price:decimal(5,2),s:struct<x:int,y:string>,late:array<int>,extra:string>");
        assertThat(Frames.texts(both))
                .containsExactly("{1, 1.50, {1, null}, null, null}", "{5000000000, 100.25, {null, b}, [1], new}");
        assertThat(both.filter("extra IS NULL").count()).isEqualTo(1);
        assertThat(both.filter("price = 1.50").count()).isEqualTo(1);
    }

    @Test
    void manyFootersAreMerged() {
        for (int i = 0; i < 20; i++) {
            file("f" + i, i + " AS c" + i);
        }
        assertThat(session.read().parquet(folder.toString()).columns()).hasSize(20);
    }

    @Test
    void typesThatNoTypeHoldsAreRefusedWithTheFile() {
        file("a", "1 AS id");
        file("b", "'x' AS id");
        assertThatThrownBy(() -> session.read().parquet(folder.toString()))
                .hasMessageContainingAll("CANNOT_MERGE_SCHEMAS", "`id`", "b.parquet");
    }

    @Test
    void aGivenSchemaMayWidenAndLeaveOut() {
        String file = file(
                "a",
                "7 AS a, 7 AS b, float(0.5) AS c, date'2020-01-02' AS d, array(named_struct('x', 1, 'y', 2), null) AS e, 3 AS unread");
        assertThat(Frames.texts(session.read()
                        .schema(
                                "A decimal(30,20), b double, c double, d timestamp_ntz, e array<struct<z:int>>, absent map<int,int>")
                        .parquet(file)))
                .containsExactly("{7.00000000000000000000, 7.0, 0.5, 2020-01-02 00:00:00, [{null}, null], null}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a int", "a double", "a string", "a array<bigint>", "a decimal(10,0)", "b int", "b struct<x:int>"
            })
    void aGivenSchemaMayNotNarrow(String schema) {
        String file = file("a", "7L AS a, array(1) AS b");
        assertThatThrownBy(() -> session.read().schema(schema).parquet(file).collectAsList())
                .hasMessageContainingAll("PARQUET_COLUMN_DATA_TYPE_MISMATCH", file);
    }

    @Test
    void readsUnsignedIntegersAndNanoseconds() throws IOException {
        String file = file("a", "-1 AS a, -1L AS b, -1500L AS c");
        ParquetFiles.editFooter(file, footer -> {
            footer.schema.get(1).setConverted_type(ConvertedType.UINT_32);
            footer.schema.get(2).setLogicalType(LogicalType.INTEGER(new IntType((byte) 64, false)));
            footer.schema
                    .get(3)
                    .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.NANOS(new NanoSeconds()))));
        });
        assertThat(Frames.texts(session.read().parquet(file).filter("a > 5")))
                .containsExactly("{4294967295, 18446744073709551615, 1969-12-31 23:59:59.999998}");
        assertThat(Frames.texts(session.read().schema("c bigint").parquet(file)))
                .containsExactly("{-1500}");
    }

    @Test
    void datesOfSparkTwoKeepTheirDay() throws IOException {
        String file = file(
                "a", "date'1000-01-06' AS old, date'2020-01-01' AS new, timestamp'1000-01-06 01:02:03.000004' AS time");
        ParquetFiles.editFooter(
                file,
                footer -> footer.setKey_value_metadata(List.of(
                        new KeyValue("org.apache.spark.version").setValue("2.4.8"),
                        new KeyValue("org.apache.spark.timeZone").setValue("UTC"))));
        assertThat(Frames.texts(session.read().parquet(file).filter("old = date'1000-01-01'")))
                .containsExactly("{1000-01-01, 2020-01-01, 1000-01-01 01:02:03.000004}");
    }

    @Test
    void stringsThatAreNotUtf8KeepTheirBytes() throws IOException {
        String file = file("a", "x'61FFC3' AS s");
        ParquetFiles.editFooter(file, footer -> footer.schema.get(1).setLogicalType(LogicalTypes.UTF8));
        String[] calls = {
            "hex(s)",
            "length(s)",
            "s",
            "upper(s)",
            "reverse(s)",
            "substr(s, -1)",
            "split(s, '')",
            "to_json(struct(s))",
            "s LIKE 'a__'",
            "s RLIKE '.$'",
            "initcap(s)",
            "lpad(s, 5, s)",
            "translate(s, 'a', 'b')",
            "levenshtein(s, 'a')",
            "trim(s, s)"
        };
        Row row = session.read().parquet(file).selectExpr(calls).first();
        assertThat(row)
                .isEqualTo(session.sql("SELECT string(x'61FFC3') AS s")
                        .selectExpr(calls)
                        .first());
        assertThat(List.of(row.getString(0), row.getInt(1), row.getString(2)))
                .containsExactly("61FFC3", 3, "a\uFFFD\uFFFD");
    }

    @Test
    void refusesWhatItCannotWrite() {
        assertThatThrownBy(() -> ParquetFiles.write(session.range(1), folder.resolve("t"), "brotli"))
                .hasMessageContainingAll("brotli", "compression");
        assertThatThrownBy(() -> file("a", "struct() AS nothing")).hasMessageContaining("`nothing`");
    }
}
