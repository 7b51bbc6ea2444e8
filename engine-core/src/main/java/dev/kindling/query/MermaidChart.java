package dev.kindling.query;

import static java.util.Objects.requireNonNull;

import dev.kindling.physical.AggregateExec;
import dev.kindling.physical.BroadcastExchange;
import dev.kindling.physical.Exchange;
import dev.kindling.physical.PhysicalPlan;
import dev.kindling.physical.ProjectExec;
import dev.kindling.physical.ScanExec;
import dev.kindling.physical.ShuffleExchange;
import dev.kindling.plan.Expression;
import dev.kindling.plan.NamedExpression;
import dev.kindling.plan.Notation;
import dev.kindling.query.report.Figures;
import dev.kindling.tree.Trees;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Writes the stages of a plan as a Mermaid flowchart. */
final class MermaidChart {
    private static final int LINE_CHARACTERS = 60;

    /** Whatever Mermaid, or the HTML and Markdown in its labels, could take for syntax. */
    private static final Pattern UNSAFE =
            Pattern.compile("[^\\p{L}\\p{N} (),.=+/_…-]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])");

    private MermaidChart() {}

    static String print(List<PlannedStage> stages) {
        StringBuilder text = new StringBuilder("flowchart TD\n");
        for (PlannedStage stage : stages) {
            StringJoiner label = new StringJoiner("<br/>").add("<b>Stage " + stage.number() + "</b>");
            for (PhysicalPlan node : stage.operators()) {
                if (!(node instanceof Exchange)) {
                    label.add(escape(describe(node)));
                }
            }
            text.append("    s" + stage.number() + "[\"" + label + "\"]\n");
        }
        for (PlannedStage stage : stages) {
            for (int input : stage.after()) {
                text.append("    s" + input + " -->|\"" + escape(crossing(stages.get(input - 1))) + "\"| s"
                        + stage.number() + "\n");
            }
        }
        return text.toString();
    }

    private static String describe(PhysicalPlan node) {
        if (node instanceof AggregateExec aggregate) {
            return node.name()
                    + (aggregate.keys().isEmpty()
                            ? ""
                            : " by "
                                    + Notation.forNames()
                                            .join(Trees.map(aggregate.keys(), NamedExpression::toAttribute)));
        }
        return node instanceof ScanExec || node instanceof ProjectExec
                ? StageBoxes.shortName(node)
                : node.describe(Notation.forNames());
    }

    private static String crossing(PlannedStage from) {
        Exchange exit = requireNonNull(from.exit());
        if (from.role() == PlannedStage.Role.SAMPLE) {
            return "sample";
        } else if (exit instanceof ShuffleExchange) {
            List<Expression> keys = exit.partitioning().keys();
            return keys.isEmpty()
                    ? "shuffle"
                    : "shuffle by " + Notation.forNames().join(keys);
        }
        return exit instanceof BroadcastExchange ? "broadcast" : "shared";
    }

    private static String escape(String text) {
        return UNSAFE.matcher(Figures.cut(text, LINE_CHARACTERS))
                .replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
    }
}
