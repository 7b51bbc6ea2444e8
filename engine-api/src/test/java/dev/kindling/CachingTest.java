package dev.kindling;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachingTest {
    @AutoClose
    final Session session = Mode.DEFAULT.builder().create();

    final AtomicInteger computed = new AtomicInteger();

    final Rdd<Row> rows = session.parallelize(List.of(0, 1, 2, 3), 4).flatMap(part -> {
        computed.incrementAndGet();
        return LongStream.range(10_000L * part, 10_000L * (part + 1))
                .mapToObj(n -> Row.of(n, "row " + n))
                .iterator();
    });

    final DataFrame base = session.createDataFrame(rows, StructType.fromDDL("n BIGINT, s STRING"));

    @Test
    void anyLaterPlanThatContainsTheCachedOneReadsIt() {
        DataFrame even = base.filter(col("n").mod(2).equalTo(0))
                .select(col("n").plus(1).as("odd"))
                .cache();
        DataFrame writtenAgain = base.as("b")
                .filter(col("b.n").mod(2).equalTo(0))
                .select(col("n").plus(1).as("other"));

        assertThat(even.join(even, "odd").count()).isEqualTo(20_000);
        assertThat(writtenAgain.agg(sum("other")).first()).isEqualTo(Row.of(400_000_000L));
        assertThat(computed).hasValue(4);
        assertThat(writtenAgain.explainString(true))
                .contains("InMemoryRelation [other#3L], MEMORY_AND_DISK", "InMemoryTableScan");
        assertThat(base.filter(col("n").mod(2).equalTo(1))
                        .select(col("n").plus(1))
                        .explainString(false))
                .doesNotContain("InMemory");
    }

    @Test
    void unpersistFreesTheMemoryAndGoesBackToTheLineage() {
        base.cache().count();
        assertThat(base.storageLevel()).isEqualTo(StorageLevel.MEMORY_AND_DISK);
        assertThat(session.reservedMemory()).isPositive();

        assertThat(base.unpersist().count()).isEqualTo(40_000);
        assertThat(session.reservedMemory()).isZero();
        assertThat(computed).hasValue(8);
    }

    @Test
    void aFullyCachedFrameSkipsTheStagesBeforeIt() {
        DataFrame counts = base.groupBy(col("n").mod(10)).count().cache();
        counts.collectAsList();

        assertThat(counts.collectAsList()).hasSize(10);
        assertThat(session.lastJob().orElseThrow().stages()).hasSize(1);
    }

    @Test
    void whatDoesNotFitGoesToDiskOrIsComputedAgain() {
        session.conf().set("kindling.memory.limit", "700k");
        session.conf().set("kindling.threads", 1);
        for (StorageLevel level : List.of(StorageLevel.MEMORY_AND_DISK, StorageLevel.MEMORY_ONLY)) {
            computed.set(0);
            base.persist(level).count();

            assertThat(base.agg(sum("n"), Functions.max("s")).first()).isEqualTo(Row.of(799_980_000L, "row 9999"));
            assertThat(session.reservedMemory()).isBetween(1L, 700L << 10);
            assertThat(computed.get() > 4).isEqualTo(level == StorageLevel.MEMORY_ONLY);
            base.unpersist();
        }
    }

    @Test
    void anRddCanBeCachedAfterItsChildrenWereMade() {
        Rdd<String> child = rows.map(Row::toString);
        child.count();
        rows.cache();
        child.count();
        child.count();

        assertThat(computed).hasValue(8);
        rows.unpersist();
        assertThat(session.reservedMemory()).isZero();
    }

    @Test
    void aFileThatHasChangedIsNotReadFromTheCacheOfItsOldContent(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "old\n");
        session.read().text(file).cache().count();
        assertThat(session.read().text(file).explainString(false)).contains("InMemoryTableScan");
        Files.writeString(file, "newer\n");

        assertThat(session.read().text(file).first()).isEqualTo(Row.of("newer"));
    }

    @Test
    void closingTheSessionFreesCachesAndShuffles() {
        base.cache().count();
        rows.cache().repartition(2).count();
        session.close();

        assertThat(session.reservedMemory()).isZero();
    }

    @Test
    void aPartitionOnDiskReturnsToMemoryWhenThereIsRoomAgain() {
        session.conf().set("kindling.memory.limit", "64k");
        assertThat(base.cache().count()).isEqualTo(40_000);
        assertThat(session.reservedMemory()).isLessThan(64 << 10);

        session.conf().set("kindling.memory.limit", "64m");
        List<Row> fromDisk = base.collectAsList();
        assertThat(session.reservedMemory()).isGreaterThan(40_000 * 16);
        assertThat(base.collectAsList()).isEqualTo(fromDisk).hasSize(40_000);
        assertThat(computed).hasValue(4);

        base.unpersist();
        assertThat(session.reservedMemory()).isZero();
    }

    @Test
    void aCacheOfManyNarrowColumnsReservesWhatItHolds() {
        String[] columns = IntStream.range(0, 20).mapToObj(n -> "id + " + n).toArray(String[]::new);
        assertThat(session.range(100_000).selectExpr(columns).cache().count()).isEqualTo(100_000);
        assertThat(session.reservedMemory()).isBetween(16_000_000L, 18_000_000L);
    }
}
