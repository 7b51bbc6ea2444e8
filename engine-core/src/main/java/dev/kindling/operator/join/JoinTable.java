package dev.kindling.operator.join;

import dev.kindling.memory.Reservation;
import dev.kindling.operator.RowPages;
import dev.kindling.scheduler.Barrier;
import dev.kindling.scheduler.Task;
import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The build side of a join. Once built, any number of threads may probe it. */
public final class JoinTable implements Barrier.Stored {
    final RowPages rows;
    private final Reservation memory;

    /** By whether they use guesses. Each is made when it is first needed, so no key is computed for a join that has no probe. */
    private final Map<Boolean, Optional<JoinIndex>> indexes = new HashMap<>();

    private long bytes;

    private JoinTable(List<DataType> types, Reservation memory) {
        rows = new RowPages(types);
        this.memory = memory;
    }

    /** The table takes over {@code memory}, which is freed if building fails. */
    public static JoinTable build(BatchSource input, List<DataType> types, Reservation memory) {
        JoinTable table = new JoinTable(types, memory);
        try {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                table.rows.append(batch);
                table.reserve(0, table.rows.bytes());
            }
            table.rows.seal();
            return table;
        } catch (RuntimeException | Error e) {
            table.free();
            throw e;
        }
    }

    private void reserve(long before, long more) {
        bytes = before + more;
        memory.resize(bytes);
    }

    /** Nothing if one of the keys' guesses fails. */
    synchronized Optional<JoinIndex> indexBy(JoinKeys keys, Task task) {
        long before = bytes;
        return indexes.computeIfAbsent(
                keys.plain() != null,
                unused -> JoinKeys.attempt(() -> new JoinIndex(rows, keys, more -> reserve(before, more), task)));
    }

    @Override
    public void free() {
        memory.close();
    }
}
