package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Closing an allocator fails if anything has leaked. */
class ArrowVectorsTest {
    @AutoClose
    private final Session session = Session.create();

    @AutoClose
    private final BufferAllocator allocator = new RootAllocator();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 4500})
    void everyTypeGoesOutAndComesBack(int rows) throws IOException {
        DataFrame frame = ArrowSamples.frame(session, rows, 3);
        List<String> expected = Frames.texts(frame);
        DataFrame copy;
        try (VectorSchemaRoot root = frame.collectAsArrow(allocator)) {
            copy = session.createDataFrame(root);
        }
        assertThat(Frames.texts(copy)).isEqualTo(expected);
        try (ArrowReader reader = frame.toArrowReader(allocator)) {
            assertThat(Frames.texts(session.createDataFrame(reader))).isEqualTo(expected);
        }
    }

    @Test
    void aResultThatIsTooLargeIsRefused() {
        session.conf().set("spark.driver.maxResultSize", "2m");
        for (String column : List.of("id", "repeat('x', 100000)")) {
            DataFrame endless = session.range(Long.MAX_VALUE / 2).selectExpr(column);
            assertThatThrownBy(() -> endless.collectAsArrow(allocator))
                    .hasMessageContainingAll("[RESULT_TOO_LARGE]", "collectAsArrow", "toArrowReader()");
        }
        assertThat(allocator.getAllocatedMemory()).isZero();
    }

    @Test
    void closingEarlyStopsTheJob() throws IOException {
        try (ArrowReader reader = session.range(Long.MAX_VALUE / 2).toArrowReader(allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(reader.getVectorSchemaRoot().getVector("id").getObject(2))
                    .isEqualTo(2L);
        }
        assertThat(session.lastJob()).as("the endless job has ended").isPresent();
    }

    @Test
    void failuresLeakNothing() throws IOException {
        DataFrame failing = session.sql("select 1 / (id - 9000) from range(10000)");
        assertThatThrownBy(() -> failing.collectAsArrow(allocator)).hasMessageContaining("DIVIDE_BY_ZERO");
        try (ArrowReader reader = failing.toArrowReader(allocator)) {
            assertThatThrownBy(() -> session.createDataFrame(reader)).hasMessageContaining("DIVIDE_BY_ZERO");
        }
        try (BufferAllocator small = new RootAllocator(20_000)) {
            assertThatThrownBy(() -> ArrowSamples.frame(session, 1000, 1).collectAsArrow(small))
                    .isInstanceOf(OutOfMemoryException.class);
        }
    }

    @Test
    void aProgramWithoutArrowVectorsLoadsNoneAndPrintsNothing() throws Exception {
        Path loaded = folder.resolve("classes");
        ProcessBuilder program = Jvm.of(
                List.of("-Xlog:class+load:file=" + loaded),
                FilesOnly.class,
                folder.resolve("out").toString());
        assertThat(Jvm.outputOf(program)).isEqualTo("3");
        assertThat(Files.readString(loaded))
                .contains("org.apache.arrow.flatbuf")
                .doesNotContain("org.apache.arrow.vector", "org.apache.arrow.memory");
    }

    static final class FilesOnly {
        private FilesOnly() {}

        public static void main(String[] arguments) {
            try (Session own = Session.create()) {
                own.range(3).write().arrow(arguments[0]);
                System.out.print(own.read().arrow(arguments[0]).count());
            }
        }
    }
}
