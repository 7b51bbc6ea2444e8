package dev.kindling.testing;

import static dev.kindling.Functions.col;
import static dev.kindling.testing.DataFrameAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.DataFrame;
import dev.kindling.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanAssertTest {
    @AutoClose
    final Session session = Session.create();

    @TempDir
    Path folder;

    final DataFrame inMemory = session.sql(
            "SELECT * FROM VALUES ('a', 250, struct('x' AS city, 1 AS zip)), ('b', 20, NULL) t(category, amount, address)");

    private DataFrame inFiles() {
        String path = folder.resolve("sales").toString();
        inMemory.write().parquet(path);
        return session.read().parquet(path);
    }

    @Test
    void aPlanIsCountedWithoutRunning() {
        DataFrame counts = inMemory.filter("amount > 200").groupBy("category").count();
        assertThat(counts)
                .plan()
                .hasShuffles(1)
                .hasStages(2)
                .containsOperator("HashAggregate")
                .lacksOperator("Sort")
                .pushesFilter("amount > 200")
                .readsOnly("amount", "category");
        assertThat(counts.orderBy("count")).plan().hasShuffles(2).hasStages(4);
        assertThat(session.lastJob()).isEmpty();
        assertThatThrownBy(() -> assertThat(counts).plan().hasShuffles(0))
                .hasMessageContainingAll("Expected 0 shuffles and found 1", "Exchange hashpartitioning");
        assertThatThrownBy(() -> assertThat(counts).as("counts").plan().hasStages(1))
                .hasMessageStartingWith("[counts] Expected 1 stage");
        assertThatThrownBy(() -> assertThat(counts).plan().lacksOperator("Exchange"))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertThat(counts).plan().containsOperator("Sort"))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertThat(counts).plan().lacksOperator("Exchnge"))
                .hasMessageContaining("There is no operator `Exchnge`");
    }

    @Test
    void filtersAndColumnsAreFollowedToFiles() {
        DataFrame query = inFiles()
                .selectExpr("amount AS a", "category", "address.city")
                .filter("a > 200 AND upper(category) = 'A' AND category IN ('a', 'b')");
        PlanAssert plan = assertThat(query)
                .plan()
                .containsOperator("FileScan")
                .lacksOperator("FileScan csv")
                .pushesFilter(col("amount").gt(200))
                .pushesFilter("category IN ('a', 'b') AND amount > 200")
                .pushesFilter("200 < amount AND category IN ('b', 'a')")
                .readsOnly("amount", "category", "address.city");
        assertThatThrownBy(() -> plan.pushesFilter("amout > 200")).hasMessageContaining("Did you mean `amount`?");
        for (String other : List.of("amount > 20", "amount > 200 AND upper(category) = 'A'", "true")) {
            assertThatThrownBy(() -> plan.pushesFilter(other)).hasMessageContaining("did not reach a scan");
        }
        assertThatThrownBy(() -> plan.readsOnly("amount", "category")).hasMessageContaining("also read [address.city]");
        assertThat(inMemory.limit(1)
                        .filter("amount > 200")
                        .queryPlan()
                        .pushesFilter(col("amount").gt(200)))
                .isFalse();
    }

    @Test
    void anyConditionOnPartitionFoldersReachesTheScan() {
        String path = folder.resolve("parts").toString();
        inMemory.write().partitionBy("category").parquet(path);
        assertThat(session.read().parquet(path).filter("upper(category) = 'A'"))
                .plan()
                .pushesFilter("upper(category) = 'A'");
    }

    @Test
    void aJoinIsNamedByItsKeys() {
        DataFrame joined = session.range(1L << 30).join(inMemory, col("id").equalTo(col("amount")));
        assertThat(joined).plan().broadcastsJoinOn("id", "amount").hasShuffles(0);
        assertThatThrownBy(() -> assertThat(joined).plan().broadcastsJoinOn("category"))
                .hasMessageContaining("no join on [category]");
        session.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        assertThatThrownBy(() -> assertThat(joined).plan().broadcastsJoinOn("id"))
                .hasMessageContaining("is a ShuffledHashJoin");
    }

    @Test
    void aSnapshotIsThePlanBeforeARun() throws IOException {
        DataFrame counts = inMemory.groupBy("category").count();
        Path file = folder.resolve("plans/counts.txt");
        assertThatThrownBy(() -> assertThat(counts).plan().matchesSnapshot(file))
                .hasMessageContaining("-Dkindling.updateSnapshots=true");
        System.setProperty("kindling.updateSnapshots", "true");
        try {
            assertThat(counts).plan().matchesSnapshot(file);
        } finally {
            System.clearProperty("kindling.updateSnapshots");
        }
        assertThat(Files.readString(file)).isEqualTo(counts.explainString(true));
        Files.writeString(file, "\uFEFF" + Files.readString(file).strip().replace("\n", "\r\n"));
        assertThat(counts.collectAsList()).hasSize(2);
        assertThat(counts).plan().matchesSnapshot(file);
        assertThatThrownBy(() -> assertThat(counts.limit(1)).plan().matchesSnapshot(file))
                .hasMessageContainingAll("Line 2:", "\n- ", "\n+ ");
    }
}
