package dev.kindling.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import dev.kindling.metrics.JobReport;
import dev.kindling.metrics.OperatorReport;
import dev.kindling.metrics.Outcome;
import dev.kindling.metrics.StageReport;
import dev.kindling.metrics.TaskReport;
import dev.kindling.physical.BroadcastExchange;
import dev.kindling.physical.Exchange;
import dev.kindling.physical.Lowering;
import dev.kindling.physical.PhysicalPlan;
import dev.kindling.physical.ScanExec;
import dev.kindling.physical.SharedExchange;
import dev.kindling.plan.Notation;
import dev.kindling.plan.Scan;
import dev.kindling.query.report.StageBox;
import dev.kindling.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays what a job did over the stages of its plan. Operators' ids say which stage of the job was which of the plan. */
final class StageBoxes {
    /** A stage of the job with the figures of its operators by their ids. */
    private record Run(StageReport stage, Map<Integer, OperatorReport> figures) {}

    private final Lowering lowering;
    private final Notation notation;
    private final List<Run> unclaimed = new ArrayList<>();

    private StageBoxes(Lowering lowering, JobReport job, Notation notation) {
        this.lowering = lowering;
        this.notation = notation;
        for (StageReport stage : job.stages()) {
            // A task that a limit cut short has done real work, and a failed one is repeated unless it ended the job.
            List<TaskReport> counted = Trees.filter(
                    stage.tasks(), task -> task.outcome() != Outcome.FAILED || job.outcome() != Outcome.SUCCEEDED);
            unclaimed.add(new Run(stage, Maps.uniqueIndex(OperatorReport.sum(counted), OperatorReport::id)));
        }
    }

    static List<StageBox> of(List<PlannedStage> planned, Lowering lowering, JobReport job, Notation notation) {
        return new StageBoxes(lowering, job, notation).build(planned);
    }

    private List<StageBox> build(List<PlannedStage> planned) {
        List<@Nullable Run> runs = new ArrayList<>();
        planned.forEach(stage -> runs.add(claim(stage)));
        List<Run> outside = Trees.filter(unclaimed, run -> !run.stage().name().equals("Run-time filter"));
        List<StageBox> boxes = new ArrayList<>();
        for (Run run : outside) {
            boxes.add(boxOutsidePlan(run, outside.subList(0, boxes.size())));
        }
        for (PlannedStage stage : planned) {
            Run run = runs.get(stage.number() - 1);
            Set<Integer> inputs = new LinkedHashSet<>(run == null ? List.of() : sharingAnExchange(run, outside));
            stage.after().forEach(number -> inputs.add(outside.size() + number - 1));
            boxes.add(new StageBox(
                    run == null ? null : run.stage(), List.copyOf(inputs), steps(stage, run, outside.size())));
        }
        return boxes;
    }

    /** Stages are claimed before their readers. So of the two that have an exchange, the one that is left is the reader. */
    private @Nullable Run claim(PlannedStage stage) {
        List<PhysicalPlan> operators = stage.exit() == null
                        || stage.role() == PlannedStage.Role.SAMPLE
                        || stage.exit() instanceof SharedExchange
                ? stage.operators()
                : List.of(stage.exit());
        Set<Integer> ids = new HashSet<>(Trees.map(operators, lowering::idOf));
        for (int at = 0; at < unclaimed.size(); at++) {
            if (!Collections.disjoint(ids, unclaimed.get(at).figures().keySet())) {
                return unclaimed.remove(at);
            }
        }
        return null;
    }

    /** {@code firstBox} is the position of the box of the plan's first stage. */
    private List<StageBox.Step> steps(PlannedStage stage, @Nullable Run run, int firstBox) {
        Map<Integer, OperatorReport> figures = run == null ? Map.of() : run.figures();
        List<StageBox.Step> steps = new ArrayList<>();
        for (PhysicalPlan node : stage.operators()) {
            if (node instanceof BroadcastExchange) {
                continue;
            }
            OperatorReport own = figures.get(lowering.idOf(node));
            PhysicalPlan actual = lowering.adaptationOf(node)
                    .map(Lowering.Adaptation::operator)
                    .orElse(node);
            String name = node instanceof Exchange ? "Read " + node.name() : shortName(actual);
            List<PhysicalPlan> read = node instanceof Exchange
                    ? List.of(node)
                    : Trees.filter(node.children(), BroadcastExchange.class::isInstance);
            List<Integer> inputs = Trees.map(
                    read, exchange -> firstBox + requireNonNull(stage.inputs().get(exchange)) - 1);
            steps.add(new StageBox.Step(
                    name,
                    RunProfile.describeFinal(node, lowering, notation),
                    own,
                    own == null ? null : own.rows(),
                    inputs));
        }
        Exchange exit = stage.exit();
        if (exit != null && run != null) {
            boolean writes = stage.role() != PlannedStage.Role.SAMPLE && !(exit instanceof SharedExchange);
            Long rows = writes
                    ? run.stage().tasks().stream()
                            .filter(task -> task.outcome() == Outcome.SUCCEEDED)
                            .mapToLong(TaskReport::shuffleRowsWritten)
                            .sum()
                    : null;
            String name = stage.role() == PlannedStage.Role.SAMPLE ? "Sample for ranges" : exit.name();
            steps.add(new StageBox.Step(
                    name, exit.describe(notation), writes ? figures.get(lowering.idOf(exit)) : null, rows, List.of()));
        }
        return steps;
    }

    /** An operator's name, with the table for a scan of one. */
    static String shortName(PhysicalPlan node) {
        return node instanceof ScanExec read && read.relation() instanceof Scan scan
                ? "Scan " + CharMatcher.anyOf("[]").trimFrom(scan.table().location())
                : node.name();
    }

    /** A stage that fills a cache or belongs to an RDD, of which only the job's own figures tell. */
    private static StageBox boxOutsidePlan(Run run, List<Run> before) {
        List<StageBox.Step> steps = new ArrayList<>();
        run.figures()
                .values()
                .forEach(own -> steps.add(new StageBox.Step(
                        own.name(), own.name(), own, own.rows() == 0 ? null : own.rows(), List.of())));
        if (steps.isEmpty()) {
            steps.add(new StageBox.Step(run.stage().name(), run.stage().name(), null, null, List.of()));
        }
        return new StageBox(run.stage(), sharingAnExchange(run, before), steps);
    }

    private static List<Integer> sharingAnExchange(Run run, List<Run> others) {
        return IntStream.range(0, others.size())
                .filter(other -> !Collections.disjoint(
                        run.figures().keySet(), others.get(other).figures().keySet()))
                .boxed()
                .toList();
    }
}
