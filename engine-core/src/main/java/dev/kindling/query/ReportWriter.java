package dev.kindling.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import dev.kindling.error.KindlingException;
import dev.kindling.metrics.JobListener;
import dev.kindling.metrics.JobReport;
import dev.kindling.query.report.HtmlReport;
import dev.kindling.scheduler.Scheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs a job and saves its report, also when the job fails. */
final class ReportWriter implements JobListener {
    static final String ACTION = "writeReport";

    private final Thread caller = Thread.currentThread();
    private final Path file;
    private final BiFunction<JobReport, @Nullable String, HtmlReport> draw;
    private @Nullable JobReport ended;

    /** {@code draw} is given the job and the message of its failure. */
    ReportWriter(Path file, BiFunction<JobReport, @Nullable String, HtmlReport> draw) {
        this.file = file;
        this.draw = draw;
    }

    /** {@code action} runs a job named {@link #ACTION}. A path that cannot be written is refused before that. */
    void run(Scheduler scheduler, Runnable action) {
        KindlingException.require(
                !Files.isDirectory(file),
                "'" + file + "' is a folder. Give the report a file's name, such as job.html.");
        try {
            MoreFiles.createParentDirectories(file);
        } catch (IOException e) {
            throw unwritable(e);
        }
        scheduler.addListener(this);
        try {
            action.run();
        } catch (KindlingException failure) {
            saveAfter(failure);
            throw failure;
        } finally {
            scheduler.removeListener(this);
        }
        save(requireNonNull(ended), null);
    }

    @Override
    public void onJobEnd(JobReport job) {
        if (Thread.currentThread() == caller && job.description().equals(ACTION)) {
            ended = job;
        }
    }

    private void saveAfter(KindlingException failure) {
        try {
            if (ended != null) {
                save(ended, failure.getMessage());
            }
        } catch (KindlingException e) {
            failure.addSuppressed(e);
        }
    }

    private void save(JobReport job, @Nullable String error) {
        try {
            Files.write(file, draw.apply(job, error).toHtml().getBytes(UTF_8));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private KindlingException unwritable(IOException cause) {
        return new KindlingException(
                "REPORT_WRITE_FAILED", "Could not write the report to '" + file + "': " + cause + ".", cause);
    }
}
