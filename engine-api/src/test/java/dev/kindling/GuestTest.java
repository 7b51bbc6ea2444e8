package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestTest {
    @AutoClose
    final Session session =
            Session.builder().config("kindling.memory.limit", "32m").create();

    @TempDir
    Path folder;

    private void assertRunsSilently(Class<?> main) throws Exception {
        ProcessBuilder guest = Jvm.of(List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"), main, folder.toString());
        assertThat(Jvm.outputOf(guest)).isEmpty();
    }

    @Test
    void aCollectFailsBeforeTheHeapDoes() throws Exception {
        assertRunsSilently(Guests.Greedy.class);
    }

    @Test
    void wideValuesAndHugeExplodesFitASmallHeap() throws Exception {
        assertRunsSilently(Guests.Wide.class);
    }

    @Test
    void anUndeployedApplicationIsUnloaded() throws Exception {
        assertRunsSilently(Guests.Container.class);
    }

    @Test
    void aKilledProcessLeavesPrivateFilesThatTheNextSessionSweepsUp() throws Exception {
        assertRunsSilently(Guests.Killed.class);
        try (Stream<Path> paths = Files.walk(folder)) {
            assertThat(paths.skip(1))
                    .hasSizeGreaterThan(2)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .endsWith("------"));
        }
        session.conf().set("spark.local.dir", folder);
        session.range(1).count();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aStreamComputesLittleAheadAndStopsWhenClosed() {
        AtomicLong computed = new AtomicLong();
        Rdd<Long> endless = session.range(1L << 50).rdd(Long.class).filter(id -> computed.incrementAndGet() > 0);
        try (Stream<Long> elements = endless.stream();
                Stream<Long> rows = session.createDataFrame(endless, Long.class).stream(Long.class)) {
            assertThat(elements.limit(2).toList()).containsExactly(0L, 1L);
            assertThat(rows.limit(2).toList()).containsExactly(0L, 1L);
        }
        assertThat(computed.get()).isLessThan(50_000);
        assertThat(session.lastJob().orElseThrow().tasks())
                .extracting(task -> task.outcome().name())
                .containsOnly("CANCELLED");
        assertThat(session.reservedMemory()).isZero();
    }

    @Test
    void tasksRunOnTheApplicationsExecutorOrElseOnTheCaller() {
        ExecutorService own = Executors.newFixedThreadPool(2, work -> new Thread(work, "app"));
        String caller = Thread.currentThread().getName();
        assertThat(threadsUnder(own, "app")).contains("app").isSubsetOf("app", caller);
        own.shutdown();
        assertThat(threadsUnder(own, caller)).containsOnly(caller);
        assertThat(threadsUnder(Runnable::run, caller)).containsOnly(caller);
    }

    /** No task ends before a thread of the awaited name has one, however slowly that thread starts. */
    private static List<String> threadsUnder(Executor executor, String awaited) {
        CountDownLatch arrived = new CountDownLatch(1);
        try (Session hosted = Session.builder().executor(executor).create()) {
            return hosted.range(0, 8, 1, 8)
                    .rdd()
                    .map(row -> {
                        String thread = Thread.currentThread().getName();
                        if (thread.equals(awaited)) {
                            arrived.countDown();
                        }
                        return arrived.await(10, TimeUnit.SECONDS) ? thread : "no " + awaited;
                    })
                    .collect();
        }
    }
}
