package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.config.Settings;
import dev.kindling.error.KindlingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrowFilesTest {
    @AutoClose
    private final Session session = Session.create();

    @TempDir
    Path folder;

    private Path save(DataFrame frame, String name, String codec) {
        Path file = folder.resolve(name);
        frame.write().option("singleFile", true).option("compression", codec).arrow(file);
        return file;
    }

    @ParameterizedTest
    @CsvSource({
        "a.arrow,none,0",
        "a.arrow,none,5003",
        "a.arrow,lz4,5003",
        "a.arrow,zstd,70",
        "a.arrows,none,1",
        "a.arrows,zstd,5003"
    })
    void everyTypeSurvivesARoundTrip(String name, String codec, int rows) {
        DataFrame written = ArrowSamples.frame(session, rows, rows);
        Path file = save(written, name, codec);
        List<String> expected = Frames.texts(written);
        session.conf().set(Settings.BATCH_ROWS.key(), "333");
        session.conf().set(Settings.MAX_SPLIT_BYTES.key(), "100000");
        DataFrame read = session.read().arrow(file);
        assertThat(read.schema()).isEqualTo(written.schema().asNullable());
        assertThat(Frames.texts(read)).isEqualTo(expected);
        assertThat(read.count()).isEqualTo(rows);
    }

    @Test
    void aStringThatNoReaderWouldAcceptIsNotWritten() {
        assertThatThrownBy(() -> save(session.sql("select array(cast(x'FF' as string)) a"), "a.arrow", "none"))
                .hasMessageContaining("INVALID_UTF8_STRING");
    }

    @Test
    void filesAreMatchedByNameAndWidened() {
        Path first = save(session.sql("select 1 a, named_struct('x', 1) s"), "1.arrow", "none");
        Path second = save(session.sql("select named_struct('y', 'p') s, 'z' b, 5000000000 A"), "2.arrow", "none");
        assertThat(Frames.texts(session.read().arrow(first, second)))
                .containsExactly("{1, {1, null}, null}", "{5000000000, {null, p}, z}");
        Path third = save(session.sql("select 'one' a"), "3.arrow", "none");
        assertThatThrownBy(() -> session.read().arrow(first, third))
                .hasMessageContainingAll("3.arrow", "`a` is STRING");
        assertThatThrownBy(() -> session.read().schema("a int").arrow(second).collect())
                .hasMessageContainingAll("2.arrow", "is BIGINT");
    }

    @ParameterizedTest
    @CsvSource({"a.arrow,none", "a.arrows,none", "a.arrow,lz4", "a.arrows,zstd"})
    void aDamagedFileGivesValidRowsOrAnErrorThatNamesIt(String name, String codec) throws IOException {
        byte[] whole = Files.readAllBytes(save(ArrowSamples.frame(session, 40, 1), name, codec));
        Path damaged = folder.resolve("damaged.arrow");
        Random random = new Random(name.length() + codec.hashCode());
        for (int round = 0; round < 30; round++) {
            Files.write(damaged, Arrays.copyOf(whole, round == 0 ? whole.length - 8 : random.nextInt(whole.length)));
            assertThatThrownBy(() -> session.read().arrow(damaged).count())
                    .isInstanceOf(KindlingException.class)
                    .hasMessageContaining("damaged.arrow");
        }
        for (int round = 0; round < Integer.getInteger("mutations", 200); round++) {
            byte[] bytes = whole.clone();
            for (int left = random.nextInt(3); left >= 0; left--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            Files.write(damaged, bytes);
            try {
                assertThat(session.read().arrow(damaged).collectAsList()).hasSize(40);
            } catch (KindlingException e) {
                assertThat(e).hasMessageContaining("damaged.arrow");
            }
        }
    }
}
