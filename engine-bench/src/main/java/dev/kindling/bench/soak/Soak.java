package dev.kindling.bench.soak;

import com.google.common.base.Throwables;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kindling.Session;
import dev.kindling.error.KindlingException;
import dev.kindling.metrics.JobListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.*;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Many threads share two sessions, one of which puts every shuffle on disk, while jobs are cancelled and files fail. */
@Command(
        name = "soak",
        description = "Runs mixed queries under cancellations and I/O faults, and looks for leaks.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class Soak implements Callable<Integer> {
    private static final String INJECTED = "an injected fault";
    private static final int ROUNDS = 5;
    private static final int CANCEL_ONE_IN = 100;

    /** An armed fault strikes one of the next operations, so that it falls on every step of a query. */
    private static final int STRIKE_ONE_IN = 20;

    @Option(names = "--queries", description = "How many queries.")
    int queries = 100_000;

    @Option(names = "--threads", description = "Threads that run queries.")
    int threads = 16;

    @Option(names = "--faults", description = "I/O faults to inject.")
    int faults = 1000;

    @Option(names = "--memory", description = "Each session's kindling.memory.limit.")
    String memory = "2m";

    private final AtomicInteger started = new AtomicInteger();
    private final AtomicInteger struck = new AtomicInteger();
    private final AtomicInteger lastJob = new AtomicInteger();
    private final Multiset<String> outcomes = ConcurrentHashMultiset.create();
    private final Queue<Throwable> wrong = new ConcurrentLinkedQueue<>();

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        Path real = Files.createTempDirectory("kindling-soak");
        FaultyFileSystem disk = FaultyFileSystem.installed();
        Path spills = Files.createDirectory(disk.wrap(real).resolve("spills"));
        try {
            boolean flat = soak(disk, disk.wrap(real), spills);
            boolean tidy = MoreFiles.listFiles(spills).isEmpty();
            wrong.stream().limit(5).forEach(failure -> System.out.println(Throwables.getStackTraceAsString(failure)));
            System.out.println(outcomes + ", " + struck + " faults, " + wrong.size() + " wrong, "
                    + (flat ? "no leak, " : "A LEAK, ") + (tidy ? "no file left" : "FILES LEFT"));
            return flat && tidy && wrong.isEmpty() ? 0 : 1;
        } finally {
            disk.inject(Fault.NONE);
            MoreFiles.deleteRecursively(real, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private boolean soak(FaultyFileSystem disk, Path folder, Path spills)
            throws InterruptedException, ExecutionException {
        ExecutorService users = Executors.newFixedThreadPool(threads);
        List<Footprint> footprints = new ArrayList<>();
        try (Session inMemory = session(spills, false);
                Session onDisk = session(spills, true)) {
            MixedQueries mix = new MixedQueries(inMemory, folder);
            disk.inject(this::strike);
            for (int round = 1; round <= ROUNDS; round++) {
                int end = (int) ((long) queries * round / ROUNDS);
                List<Callable<Object>> work = IntStream.range(0, threads)
                        .mapToObj(user ->
                                Executors.callable(() -> use(user % 2 == 0 ? inMemory : onDisk, mix, user, end)))
                        .toList();
                for (Future<Object> done : users.invokeAll(work)) {
                    done.get();
                }
                footprints.add(Footprint.now());
                System.out.println(end + " queries: " + Iterables.getLast(footprints));
            }
            disk.inject(Fault.NONE);
            return footprints.get(ROUNDS - 1).isFlatSince(footprints.get(1)) && isIdle(inMemory) && isIdle(onDisk);
        } finally {
            users.shutdown();
        }
    }

    /** An RDD keeps its shuffles until it has been collected as garbage, which only the session's end makes certain. */
    private static boolean isIdle(Session session) {
        session.close();
        return session.reservedMemory() == 0;
    }

    private Session session(Path spills, boolean toDisk) {
        Session session = Session.builder()
                .config("kindling.memory.limit", memory)
                .config("spark.local.dir", spills.toUri())
                .config("kindling.shuffle.toDisk", toDisk)
                .config("spark.sql.shuffle.partitions", 4)
                .config("spark.sql.autoBroadcastJoinThreshold", toDisk ? "-1" : "64k")
                .create();
        session.addListener(new JobListener() {
            @Override
            public void onJobStart(int jobId, String description) {
                lastJob.set(jobId);
            }
        });
        return session;
    }

    /** The faults are spread over all but the last queries, so that none is left over. */
    private void strike(Fault.Operation operation, Path file) throws IOException {
        int before = struck.get();
        boolean due = before < faults && before < started.get() * 1.05 * faults / queries;
        if (due
                && ThreadLocalRandom.current().nextInt(STRIKE_ONE_IN) == 0
                && struck.compareAndSet(before, before + 1)) {
            throw new IOException(INJECTED + " in " + operation);
        }
    }

    private void use(Session session, MixedQueries mix, int user, int end) {
        SplittableRandom random = new SplittableRandom(31L * end + user);
        MixedQueries.Kind[] kinds = MixedQueries.Kind.values();
        while (started.getAndUpdate(count -> Math.min(end, count + 1)) < end) {
            if (random.nextInt(CANCEL_ONE_IN) == 0) {
                session.cancelJob(lastJob.get() - random.nextInt(threads / 2 + 1));
            }
            try {
                mix.run(session, kinds[random.nextInt(kinds.length)], user, random);
                outcomes.add("right");
            } catch (RuntimeException | AssertionError failure) {
                if (failure instanceof KindlingException known && isExplained(known)) {
                    outcomes.add(known.getCondition());
                } else {
                    wrong.add(failure);
                }
            }
        }
    }

    private static boolean isExplained(KindlingException error) {
        return switch (error.getCondition()) {
            case "JOB_CANCELLED", "UNABLE_TO_ACQUIRE_MEMORY" -> true;
            case "INTERNAL_ERROR" -> false;
            default -> String.valueOf(error.getMessage()).contains(INJECTED);
        };
    }
}
