package dev.kindling.metrics;

import java.time.Duration;
import java.util.List;

/**
 * What one action did.
 *
 * @param stages the stages that ran, in the order in which they started; one whose output was still there is left out
 */
public record JobReport(int id, String description, Outcome outcome, Duration time, List<StageReport> stages) {
    /** Every attempt at every task. */
    public List<TaskReport> tasks() {
        return stages.stream().flatMap(stage -> stage.tasks().stream()).toList();
    }

    /** The operators of a DataFrame's plan, each summed over its successful tasks. */
    public List<OperatorReport> operators() {
        return OperatorReport.sum(tasks().stream()
                .filter(task -> task.outcome() == Outcome.SUCCEEDED)
                .toList());
    }
}
