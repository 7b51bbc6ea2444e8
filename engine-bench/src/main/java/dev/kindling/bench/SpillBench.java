package dev.kindling.bench;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs each {@link LargeWork} in a small heap and in a large one, checks the answers and prints the ratios. */
@Command(
        name = "spill",
        description = "Times jobs on ten times the heap, and in a large heap.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
final class SpillBench implements Callable<Integer> {
    private static final int TIMES_THE_HEAP = 10;

    @Parameters(paramLabel = "JOB", description = "The jobs to run.")
    List<LargeWork> jobs = List.of(LargeWork.values());

    @Option(names = "--small", description = "The small heap, in megabytes.")
    int small = 256;

    @Option(names = "--large", description = "The large heap, in megabytes.")
    int large = 8192;

    @Override
    public Integer call() throws IOException, InterruptedException {
        long rows = (((long) small << 20) * TIMES_THE_HEAP / LargeWork.ROW_BYTES / 100 + 1) * 100;
        System.out.printf("%-14s %10s %10s %7s%n", "job", "small ms", "large ms", "ratio");
        for (LargeWork job : jobs) {
            double inSmall = millis(job, rows, small);
            double inLarge = millis(job, rows, large);
            System.out.printf(
                    Locale.ROOT,
                    "%-14s %10.0f %10.0f %6.2fx%n",
                    job.name().toLowerCase(Locale.ROOT),
                    inSmall,
                    inLarge,
                    inSmall / inLarge);
        }
        return 0;
    }

    private static double millis(LargeWork job, long rows, int megabytes) throws IOException, InterruptedException {
        Trial.Run run = Trial.runsOf(Engine.KINDLING.jvm(megabytes + "m", LargeWork.class, job.name(), rows))
                .get(0);
        checkState(
                Long.parseLong(run.text()) == job.expected(rows),
                "%s gave %s, not %s",
                job,
                run.text(),
                job.expected(rows));
        return run.millis();
    }
}
