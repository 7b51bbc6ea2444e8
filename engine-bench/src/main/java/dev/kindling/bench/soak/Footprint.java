package dev.kindling.bench.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Set;

/** What the JVM holds after a full collection. Kindling's idle threads are counted apart, since they end by themselves. */
record Footprint(long heap, long metaspace, long threads, long poolThreads, long openFiles) {
    private static final long HEAP_SLACK = 4 << 20;

    /** The JIT's profiles lie in metaspace, and still grow a little after a warm-up. */
    private static final long METASPACE_SLACK = 4 << 20;

    /** The JVM starts compiler threads on demand, and they open its cgroup files. */
    private static final int COUNT_SLACK = 2;

    static Footprint now() {
        ManagementFactory.getMemoryMXBean().gc();
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        long pooled = threads.stream()
                .filter(thread -> thread.getName().startsWith("kindling-task-"))
                .count();
        return new Footprint(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getName().equals("Metaspace"))
                        .mapToLong(pool -> pool.getUsage().getUsed())
                        .sum(),
                threads.size() - pooled,
                pooled,
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? unix.getOpenFileDescriptorCount()
                        : 0);
    }

    boolean isFlatSince(Footprint earlier) {
        return heap <= earlier.heap + HEAP_SLACK
                && metaspace <= earlier.metaspace + METASPACE_SLACK
                && threads <= earlier.threads + COUNT_SLACK
                && poolThreads
                        <= 2 * earlier.poolThreads + 4L * Runtime.getRuntime().availableProcessors()
                && openFiles <= earlier.openFiles + COUNT_SLACK;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "heap %.1f MB, metaspace %.1f MB, %d threads and %d of Kindling's, %d open files",
                heap / 1e6,
                metaspace / 1e6,
                threads,
                poolThreads,
                openFiles);
    }
}
