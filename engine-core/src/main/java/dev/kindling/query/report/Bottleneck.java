package dev.kindling.query.report;

import com.google.common.collect.Iterables;
import dev.kindling.metrics.JobReport;
import dev.kindling.metrics.StageReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's tasks spent the most time.
 *
 * @param step the operator, or null for a stage that has none, as an RDD's
 */
record Bottleneck(StageReport stage, StageBox.@Nullable Step step, Duration time) {
    static Optional<Bottleneck> of(JobReport job, List<StageBox> boxes) {
        List<Bottleneck> candidates = new ArrayList<>();
        for (StageBox box : boxes) {
            StageReport run = box.run();
            if (run != null) {
                box.steps().forEach(step -> candidates.add(new Bottleneck(run, step, step.time())));
            }
        }
        for (StageReport stage : job.stages()) {
            if (Iterables.all(stage.tasks(), task -> task.operators().isEmpty())) {
                candidates.add(new Bottleneck(stage, null, stage.taskTime()));
            }
        }
        return candidates.stream()
                .filter(candidate -> !candidate.time.isZero())
                .max(Comparator.comparing(Bottleneck::time));
    }
}
