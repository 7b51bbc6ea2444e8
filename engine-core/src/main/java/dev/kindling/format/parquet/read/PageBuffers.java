package dev.kindling.format.parquet.read;

import dev.kindling.format.parquet.encoding.PageBytes;
import dev.kindling.format.parquet.meta.OpenFile;
import dev.kindling.memory.Reservation;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The file that a task reads, and the memory for its pages, which passes from one row group to the next. */
final class PageBuffers {
    final OpenFile file;
    private final Reservation memory;
    private final Map<Object, byte[]> reused = new HashMap<>();
    private final Map<Object, Long> held = new HashMap<>();
    private long total;

    PageBuffers(OpenFile file, Reservation memory) {
        this.file = file;
        this.memory = memory;
    }
    /** A padded array that {@code owner} may use until it asks again. */
    byte[] reusable(Object owner, int size) {
        byte[] buffer = reused.get(owner);
        if (buffer == null || buffer.length - PageBytes.PADDING < size) {
            buffer = fresh(owner, size + size / 8);
            reused.put(owner, buffer);
        }
        return buffer;
    }
    /** A padded array that vectors may keep. It counts as held until {@code owner} asks again. */
    byte[] fresh(Object owner, int size) {
        hold(owner, size);
        return new byte[size + PageBytes.PADDING];
    }
    /** Reserves memory in place of what {@code owner} held before. */
    void hold(Object owner, long bytes) {
        total += bytes - Objects.requireNonNullElse(held.put(owner, bytes), 0L);
        memory.resize(total);
    }
}
