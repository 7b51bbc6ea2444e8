package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.builtin.string.Split;
import dev.kindling.source.Format;
import dev.kindling.source.Planning;
import dev.kindling.source.ReadSpec;
import dev.kindling.source.ScanRequest;
import dev.kindling.source.Table;
import dev.kindling.tree.Trees;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import dev.kindling.vector.IntVector;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class UserSourceTest {
    @Test
    void aUsersSourceIsToldTheColumnsFiltersAndLimit() {
        List<ScanRequest> requests = new ArrayList<>();
        StructType schema = StructType.fromDDL("a INT, b INT");
        Table table = new Table() {
            @Override
            public StructType schema() {
                return schema;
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
                requests.add(request);
                Batch one = new Batch(Trees.map(request.columns(), column -> new IntVector(new int[] {1}, 1, null)), 1);
                return List.of(task -> BatchSource.of(List.of(one).iterator()));
            }
        };
        Format ones = new Format() {
            @Override
            public String name() {
                return "ones";
            }

            @Override
            public Table open(ReadSpec spec, Planning planning) {
                return table;
            }
        };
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
}
