package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.source.Format;
import dev.kindling.source.Planning;
import dev.kindling.source.ReadSpec;
import dev.kindling.source.ScanRequest;
import dev.kindling.source.Table;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class UserSourceTest {
    private static final Vector ONE = new IntVector(new int[] {1}, 1, null);

    /** A table of two int columns, with the one batch that it gives for a request. */
    private record Ones(Function<ScanRequest, Batch> rows) implements Format, Table {
        @Override
        public String name() {
            return "ones";
        }

        @Override
        public Table open(ReadSpec spec, Planning planning) {
            return this;
        }

        @Override
        public StructType schema() {
            return StructType.fromDDL("a INT, b INT");
        }

        @Override
        public long estimatedBytes() {
            return 8;
        }

        @Override
        public String location() {
            return "[ones]";
        }

        @Override
        public List<Split> splits(ScanRequest request, Planning planning) {
            Batch batch = rows.apply(request);
            return List.of(task -> BatchSource.of(List.of(batch).iterator()));
        }
    }

    @Test
    void aUsersSourceIsToldTheColumnsFiltersAndLimit() {
        List<ScanRequest> requests = new ArrayList<>();
        Format ones = new Ones(request -> {
            requests.add(request);
            return request.select(new Batch(List.of(ONE, ONE), 1));
        });
        try (Session own = Session.builder().format(ones).create()) {
            assertThat(own.read().format("ones").load().filter("b > 1").count()).isZero();
            assertThat(own.read().format("ONES").load().limit(3).collectAsList())
                    .containsExactly(Row.of(1, 1));
            Frames.assertFails(
                    "UNSUPPORTED_FEATURE",
                    "`ones`",
                    () -> own.range(1).write().format("ones").save());
        }
        assertThat(requests.get(0).columns()).containsExactly(1);
        assertThat(requests.get(0).predicates()).hasToString("[IsNotNull(b), GreaterThan(b,1)]");
        assertThat(requests.get(1).limit()).isEqualTo(3);
    }

    @Test
    void aBatchThatIsNotWhatWasAskedForIsRefused() {
        assertRefused("2 columns where the query asked for [b]", new Batch(List.of(ONE, ONE), 1));
        assertRefused("storage LONG for `b`", new Batch(List.of(new LongVector(new long[1], 1, null)), 1));
        assertRefused("1 values of `b` in a batch of 5 rows", new Batch(List.of(ONE), 5));
    }

    private static void assertRefused(String cause, Batch batch) {
        try (Session own = Session.builder().format(new Ones(request -> batch)).create()) {
            DataFrame total = own.read().format("ones").load().selectExpr("sum(b)");
            Frames.assertFails("DATA_SOURCE_RETURN_SCHEMA_MISMATCH", cause, total::collectAsList);
        }
    }
}
