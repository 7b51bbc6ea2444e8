package dev.kindling.format.parquet.read;

import dev.kindling.format.parquet.encoding.PageBytes;
import dev.kindling.format.parquet.meta.OpenFile;
import dev.kindling.format.parquet.meta.StoredColumn;
import dev.kindling.memory.Reservation;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The file that a task reads, and the memory for its pages, which passes from one row group to the next. */
final class PageBuffers {
    /** What a column holds memory for. */
    enum Use {
        REUSED_PAGE,
        KEPT_PAGE,
        DICTIONARY,
        LEVELS
    }

    final OpenFile file;
    private final Reservation memory;
    private final Map<Integer, byte[]> pages = new HashMap<>();
    private final Map<Use, Map<Integer, Long>> held = new EnumMap<>(Use.class);
    private byte[] compressed = new byte[0];
    private long total;

    PageBuffers(OpenFile file, Reservation memory) {
        this.file = file;
        this.memory = memory;
    }
    /** A padded array that all columns share. */
    byte[] compressed(int size) {
        if (compressed.length - PageBytes.PADDING < size) {
            int length = withRoom(size);
            grow(length - compressed.length);
            compressed = new byte[length];
        }
        return compressed;
    }
    /** A padded array that the column may use until it asks again. */
    byte[] reusedPage(StoredColumn column, int size) {
        byte[] page = pages.get(column.index());
        if (page == null || page.length - PageBytes.PADDING < size) {
            hold(column, Use.REUSED_PAGE, withRoom(size));
            page = new byte[withRoom(size)];
            pages.put(column.index(), page);
        }
        return page;
    }

    private static int withRoom(int size) {
        return size + size / 8 + PageBytes.PADDING;
    }
    /** A padded array that vectors may keep. It counts as held until the column asks again. */
    byte[] keptPage(StoredColumn column, int size) {
        hold(column, Use.KEPT_PAGE, size);
        return new byte[size + PageBytes.PADDING];
    }
    /** Reserves memory in place of what the column held for that use before. */
    void hold(StoredColumn column, Use use, long bytes) {
        Long before = held.computeIfAbsent(use, absent -> new HashMap<>()).put(column.index(), bytes);
        grow(bytes - Objects.requireNonNullElse(before, 0L));
    }

    private void grow(long bytes) {
        total += bytes;
        memory.resize(total);
    }
}
