package dev.kindling.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import dev.kindling.config.Settings;
import dev.kindling.error.KindlingException;
import dev.kindling.metrics.JobReport;
import dev.kindling.operator.Streaming;
import dev.kindling.optimizer.cost.Estimates;
import dev.kindling.physical.CollectLimit;
import dev.kindling.physical.Lowering;
import dev.kindling.physical.PhysicalPlan;
import dev.kindling.physical.Planner;
import dev.kindling.plan.Analyzed;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Notation;
import dev.kindling.plan.Relation;
import dev.kindling.query.report.Figures;
import dev.kindling.query.report.HtmlReport;
import dev.kindling.query.report.StageBox;
import dev.kindling.rdd.NarrowOperations;
import dev.kindling.rdd.RddOperation;
import dev.kindling.rdd.RddPlan;
import dev.kindling.rdd.RddScope;
import dev.kindling.scheduler.JobSpec;
import dev.kindling.scheduler.Meter;
import dev.kindling.scheduler.Node;
import dev.kindling.scheduler.ResultStream;
import dev.kindling.source.BatchWriter;
import dev.kindling.source.Sink;
import dev.kindling.source.TaskContext;
import dev.kindling.source.WriteSpec;
import dev.kindling.tree.Nesting;
import dev.kindling.tree.TreePrinter;
import dev.kindling.tree.Trees;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BatchSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes one frame through the cache, the optimizer, the planner and the scheduler. */
final class LocalExecution implements Execution {
    /** An input of this size is done before another thread could have started on it. */
    private static final double SMALL_INPUT_BYTES = 256 << 10;

    /** A physical plan and the lineage made from it. */
    private record Lowered(PhysicalPlan plan, Lowering lowering, Node<Batch> node) {}

    private final LocalBackend backend;
    private final Analyzed analyzed;
    private final Settings settings;
    private final Supplier<LogicalPlan> optimized;
    private final Supplier<PhysicalPlan> physical;
    private volatile @Nullable Lowered lastRun;

    LocalExecution(LocalBackend backend, Analyzed analyzed, Settings settings) {
        this.backend = backend;
        this.analyzed = analyzed;
        this.settings = settings;
        LogicalPlan withCache = guarded(() -> backend.frames.substitute(analyzed.plan()));
        optimized = Suppliers.memoize(
                () -> guarded(() -> backend.optimizer.optimize(withCache, settings, (rule, before, after) -> {})));
        physical =
                Suppliers.memoize(() -> guarded(() -> new Planner(settings, backend.ids).planAction(optimized.get())));
    }

    private <R> R guarded(Supplier<R> pass) {
        return Nesting.guard(analyzed.depth(), pass);
    }

    LogicalPlan optimized() {
        return optimized.get();
    }

    private Lowered lower(PhysicalPlan plan) {
        Lowering lowering = backend.newLowering(settings);
        return new Lowered(plan, lowering, guarded(() -> lowering.lowerStage(plan)));
    }

    /** All of the frame's partitions, for a reader that is not an action. */
    Node<Batch> lineage() {
        return lower(guarded(() -> new Planner(settings, backend.ids).plan(optimized.get())))
                .node();
    }

    private Lowered startRun() {
        Lowered run = lower(physical.get());
        lastRun = run;
        return run;
    }

    private JobSpec spec(String action) {
        Estimates estimates = new Estimates();
        boolean small = analyzed.depth() <= Nesting.SHALLOW
                && optimized.get().collect(Relation.class).stream()
                                .mapToDouble(estimates::bytes)
                                .sum()
                        < SMALL_INPUT_BYTES;
        return new JobSpec(action, settings, small);
    }

    @Override
    public <R> List<R> collectRuns(String action, Function<Iterator<Batch>, R> convert) {
        if (physical.get() instanceof CollectLimit) {
            try (ResultStream<Batch> batches = stream(action)) {
                return List.of(convert.apply(batches));
            }
        }
        return backend.scheduler
                .run(
                        spec(action),
                        startRun().node(),
                        (task, batches) -> convert.apply(Iterators.transform(batches, Batch::flatten)))
                .partitions();
    }

    @Override
    public ResultStream<Batch> stream(String action) {
        Node<Batch> node = startRun().node();
        ResultStream<Batch> batches = backend.scheduler.stream(
                spec(action),
                node.narrow((partition, task) -> Iterators.transform(node.compute(partition, task), Batch::flatten)));
        if (!(physical.get() instanceof CollectLimit limit)) {
            return batches;
        }
        BatchSource first = Streaming.slice(BatchSource.of(batches), 0, limit.count());
        BatchSource closing = () -> {
            Batch batch = first.next();
            if (batch == null) {
                batches.close();
            }
            return batch;
        };
        return ResultStream.of(closing.iterator(), batches::close);
    }

    @Override
    public void write(WriteSpec spec) {
        Optional<Sink> begun = backend.formats.get(spec.format()).create(spec, analyzed.schema(), settings);
        if (begun.isEmpty()) {
            return;
        }
        try (Sink sink = begun.get()) {
            Node<Batch> rows = sink.hasOneWriter() ? lineage().coalesce(1) : lineage();
            int id = backend.operatorIds.incrementAndGet();
            backend.scheduler.run(spec("save"), rows, (task, batches) -> {
                Meter meter = task.newMeter(id, "Write " + spec.format());
                task.enter(meter);
                try (BatchWriter writer = sink.open(task.partition(), TaskContext.of(task))) {
                    while (batches.hasNext()) {
                        Batch batch = batches.next();
                        writer.write(batch);
                        meter.addRows(batch.size());
                    }
                    writer.finish();
                    return true;
                } catch (IOException e) {
                    throw new KindlingException("TASK_WRITE_FAILED", "Could not write " + spec.format() + ": " + e, e);
                }
            });
            sink.commit();
        }
    }

    @Override
    public RddPlan toRdd(long id, Function<Batch, Iterator<?>> rows) {
        Node<Batch> batches = lineage();
        int partitions = guarded(batches::knownPartitionCount).orElse(settings.get(Settings.THREADS));
        return new RddPlan(id, new FrameRows(analyzed, batches, rows), List.of(), partitions, null);
    }

    /** It holds the plan so that the RDDs in that stay reachable, and keep their shuffles. */
    private record FrameRows(Analyzed plan, Node<Batch> batches, Function<Batch, Iterator<?>> rows)
            implements RddOperation {
        @Override
        public String name() {
            return "DataFrame.rdd";
        }

        @Override
        public Node<Object> lower(List<Node<Object>> parents, RddScope scope) {
            return batches.narrow((partition, task) -> Iterators.concat(
                    Iterators.transform(batches.compute(partition, task), batch -> rows.apply(batch.flatten()))));
        }
    }

    @Override
    public String explain(ExplainMode mode, LogicalPlan parsed) {
        Notation notation = Notation.forPlans();
        Supplier<String> text = switch (mode) {
            case SIMPLE -> () -> physicalText(notation);
            case EXTENDED ->
                () -> fourPlans(parsed, notation).entrySet().stream()
                        .map(plan -> "== " + plan.getKey() + " ==\n" + plan.getValue())
                        .collect(Collectors.joining("\n"));
            case MERMAID -> () -> MermaidChart.print(stages());
            case COST -> () -> costText(notation) + "\n" + physicalText(notation);
            case RULES -> () -> rulesText(notation);
            case STAGES ->
                () -> StageOutline.print(physical.get(), lower(physical.get()).lowering(), settings, notation);
            case ANALYZE -> {
                Lowered run = startRun();
                JobReport report = backend.scheduler
                        .run(spec("explain analyze"), run.node(), (task, batches) -> NarrowOperations.count(batches))
                        .report();
                yield () -> RunProfile.print(run.plan(), run.lowering(), report, notation);
            }
        };
        return guarded(() -> {
            notation.number(analyzed.plan());
            return text.get();
        });
    }

    @Override
    public List<PlannedStage> stages() {
        return guarded(() -> PlannedStage.allOf(physical.get()));
    }

    @Override
    public void writeReport(Path file, LogicalPlan parsed) {
        new ReportWriter(file, (job, error) -> guarded(() -> report(job, error, parsed)))
                .run(backend.scheduler, () -> collectRuns(ReportWriter.ACTION, NarrowOperations::count));
    }

    private HtmlReport report(JobReport job, @Nullable String error, LogicalPlan parsed) {
        Notation notation = Notation.forPlans();
        notation.number(analyzed.plan());
        Map<String, String> plans = fourPlans(parsed, notation);
        List<StageBox> boxes = StageBoxes.of(stages(), requireNonNull(lastRun).lowering(), job, notation);
        return new HtmlReport(
                job, boxes, Trees.map(RunProfile.skews(job), skew -> "Skew: " + skew + "."), plans, error);
    }

    private Map<String, String> fourPlans(LogicalPlan parsed, Notation notation) {
        String schema = Trees.join(Trees.map(analyzed.output(), column -> column.name() + ": " + column.type()));
        return ImmutableMap.of(
                "Parsed Logical Plan",
                parsed.show(notation),
                "Analyzed Logical Plan",
                schema + "\n" + analyzed.show(notation),
                "Optimized Logical Plan",
                optimized.get().show(notation),
                "Physical Plan",
                physicalTree(notation));
    }

    private String physicalText(Notation notation) {
        return "== Physical Plan ==\n" + physicalTree(notation);
    }

    private String physicalTree(Notation notation) {
        Lowered run = lastRun;
        if (run == null || !run.lowering().hasAdapted()) {
            return TreePrinter.print(physical.get(), node -> node.describe(notation), PhysicalPlan::children);
        }
        return "AdaptivePlan isFinalPlan=true\n"
                + TreePrinter.print(
                        run.plan(),
                        node -> RunProfile.describeFinal(node, run.lowering(), notation),
                        PhysicalPlan::children);
    }

    private String costText(Notation notation) {
        Estimates estimates = new Estimates();
        return "== Optimized Logical Plan ==\n"
                + TreePrinter.print(
                        optimized.get(),
                        node -> node.describe(notation) + ", Statistics(sizeInBytes="
                                + Figures.bytes((long) estimates.bytes(node)) + ", rowCount="
                                + Math.round(estimates.rows(node)) + ")",
                        LogicalPlan::children);
    }

    private String rulesText(Notation notation) {
        StringBuilder text = new StringBuilder("== Optimizer Rules ==\n");
        backend.optimizer.optimize(
                backend.frames.substitute(analyzed.plan()),
                settings,
                (rule, before, after) -> text.append("\n=== " + rule + " ===\nBefore:\n"
                        + before.show(notation).indent(2) + "After:\n"
                        + after.show(notation).indent(2)));
        return text.indexOf("===") < 0 ? text + "No rule changed the plan.\n" : text.toString();
    }
}
