package dev.kindling.plan;

import dev.kindling.error.KindlingException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The numbers from {@code start} up to {@code end}. With 0 {@code partitions}, the engine chooses how many. */
public record Range(long start, long end, long step, int partitions, Attribute column) implements Relation {
    /** Refuses a step of 0. */
    public Range {
        KindlingException.require(step != 0, "The step of a range cannot be 0.");
    }

    /** How many numbers there are, or {@code Long.MAX_VALUE} if there are more. */
    public long rowCount() {
        BigDecimal span = BigDecimal.valueOf(end).subtract(BigDecimal.valueOf(start));
        BigDecimal count = span.divide(BigDecimal.valueOf(step), 0, RoundingMode.CEILING);
        return count.max(BigDecimal.ZERO)
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    @Override
    public List<Attribute> output() {
        return List.of(column);
    }

    @Override
    public Relation withOutput(List<Attribute> columns) {
        return new Range(start, end, step, partitions, columns.get(0));
    }

    @Override
    public String describe(Notation notation) {
        return "Range (" + start + ", " + end + ", step=" + step + (partitions > 0 ? ", splits=" + partitions : "")
                + ")";
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
