package dev.kindling.query;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.config.Settings;
import dev.kindling.physical.Exchange;
import dev.kindling.physical.Lowering;
import dev.kindling.physical.Partitioning;
import dev.kindling.physical.PhysicalPlan;
import dev.kindling.physical.ShuffleExchange;
import dev.kindling.plan.Notation;
import dev.kindling.tree.TreePrinter;
import dev.kindling.tree.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalInt;

/** Prints the stages of a physical plan before anything has run. */
final class StageOutline {
    private final Lowering lowering;
    private final Settings settings;
    private final Notation notation;
    private final StringBuilder text = new StringBuilder();
    private final IdentityHashMap<PhysicalPlan, Integer> numbers = new IdentityHashMap<>();
    private int stages;
    private int shuffles;

    private StageOutline(Lowering lowering, Settings settings, Notation notation) {
        this.lowering = lowering;
        this.settings = settings;
        this.notation = notation;
    }

    static String print(PhysicalPlan root, Lowering lowering, Settings settings, Notation notation) {
        StageOutline outline = new StageOutline(lowering, settings, notation);
        outline.addStage(root, "Gives the result.");
        return "== Stages ==\n" + plural(outline.stages, "stage") + ", " + plural(outline.shuffles, "shuffle") + "\n"
                + outline.text;
    }

    static String plural(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Adds the stages that feed this one, then this one, and returns its number. */
    @CanIgnoreReturnValue
    private int addStage(PhysicalPlan last, String ending) {
        IdentityHashMap<PhysicalPlan, Integer> inputs = new IdentityHashMap<>();
        findInputs(last, inputs);
        String operators = TreePrinter.print(
                last,
                node -> node instanceof Exchange ? "Read stage " + inputs.get(node) : node.describe(notation),
                node -> node instanceof Exchange ? List.of() : node.children());
        List<Integer> after = inputs.values().stream().sorted().toList();
        String waits = after.isEmpty() ? "" : ", after stage " + Trees.join(after);
        text.append(
                "\nStage " + ++stages + ": " + tasks(last) + waits + "\n" + operators.indent(2) + "  " + ending + "\n");
        numbers.put(last, stages);
        return stages;
    }

    private void findInputs(PhysicalPlan node, IdentityHashMap<PhysicalPlan, Integer> inputs) {
        if (!(node instanceof Exchange exchange)) {
            node.children().forEach(child -> findInputs(child, inputs));
            return;
        }
        if (numbers.containsKey(exchange.input())) {
            inputs.put(exchange, numbers.get(exchange.input()));
            return;
        }
        String ending = "Ends in " + exchange.describe(notation) + ", because " + exchange.reason() + ".";
        shuffles += exchange instanceof ShuffleExchange ? 1 : 0;
        if (exchange.partitioning().kind() != Partitioning.Kind.RANGE) {
            inputs.put(exchange, addStage(exchange.input(), ending));
            return;
        }
        int sampled = addStage(exchange.input(), "Stores its rows and samples their keys, to choose the ranges.");
        text.append("\nStage " + ++stages + ": " + tasks(exchange.input()) + ", after stage " + sampled
                + "\n  Read stage " + sampled + "\n  " + ending + "\n");
        inputs.put(exchange, stages);
    }

    private String tasks(PhysicalPlan last) {
        OptionalInt known = lowering.stageEndingIn(last).knownPartitionCount();
        return known.isPresent()
                ? plural(known.getAsInt(), "task")
                : "up to " + settings.get(Settings.SHUFFLE_PARTITIONS)
                        + " tasks for each shuffle that it reads, merged by their real sizes";
    }
}
