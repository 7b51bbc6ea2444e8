package dev.kindling.physical;

import dev.kindling.plan.Aggregation;
import dev.kindling.plan.CachedRelation;
import dev.kindling.plan.Generate;
import dev.kindling.plan.Join;
import dev.kindling.plan.Limit;
import dev.kindling.plan.LocalRelation;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.Range;
import dev.kindling.plan.Relation;
import dev.kindling.plan.Scan;
import dev.kindling.plan.Union;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.Storage;
import java.util.IdentityHashMap;
import java.util.List;

/** Rough sizes of plans. They lean to the large side, since broadcasting too much costs more than shuffling too little. */
public final class Estimates {
    private static final double UNKNOWN_ROWS = 1e15;
    private static final int ELEMENTS_PER_LIST = 16;
    private static final int BYTES_PER_STRING = 24;

    private record Size(double rows, double bytes) {
        Size times(double factor) {
            return new Size(rows * factor, bytes * factor);
        }
    }

    private final IdentityHashMap<LogicalPlan, Size> known = new IdentityHashMap<>();

    /** The bytes that a plan's rows take in memory. */
    public double bytes(LogicalPlan plan) {
        return size(plan).bytes();
    }

    private Size size(LogicalPlan plan) {
        Size size = known.get(plan);
        if (size == null) {
            size = plan instanceof Relation relation ? ofRelation(relation) : ofOperator(plan);
            known.put(plan, size);
        }
        return size;
    }

    private Size ofRelation(Relation relation) {
        if (relation instanceof LocalRelation local) {
            return new Size(
                    local.batches().stream().mapToDouble(Batch::size).sum(),
                    local.batches().stream().mapToDouble(Batch::bytes).sum());
        } else if (relation instanceof Scan scan) {
            return ofRows(
                    relation,
                    scan.table().estimatedBytes()
                            / Math.max(1, width(scan.table().schema())));
        } else if (relation instanceof CachedRelation cached) {
            return ofRows(
                    relation,
                    cached.data().rowCount().stream()
                            .asDoubleStream()
                            .findAny()
                            .orElseGet(() -> size(cached.data().plan()).rows()));
        }
        return ofRows(relation, relation instanceof Range range ? (double) range.rowCount() : UNKNOWN_ROWS);
    }

    private Size ofOperator(LogicalPlan plan) {
        List<Size> inputs = Trees.map(plan.children(), this::size);
        Size first = inputs.get(0);
        if (plan instanceof Union) {
            return new Size(
                    inputs.stream().mapToDouble(Size::rows).sum(),
                    inputs.stream().mapToDouble(Size::bytes).sum());
        } else if (plan instanceof Join join && join.type().givesRight()) {
            return ofRows(
                    plan,
                    Math.min(
                            UNKNOWN_ROWS,
                            Math.max(1, first.rows())
                                    * Math.max(1, inputs.get(1).rows())));
        } else if (plan instanceof Limit limit && limit.global()) {
            return first.times(Math.min(1, limit.count() / Math.max(1, first.rows())));
        } else if (plan instanceof Aggregation grouping && grouping.keys().isEmpty()) {
            return ofRows(plan, 1);
        }
        double inputWidth = width(plan.children().get(0).schema());
        Size reshaped = inputWidth == 0
                ? ofRows(plan, first.rows())
                : new Size(first.rows(), first.bytes() * width(plan.schema()) / inputWidth);
        return plan instanceof Generate ? reshaped.times(ELEMENTS_PER_LIST) : reshaped;
    }

    private static Size ofRows(LogicalPlan plan, double rows) {
        return new Size(rows, rows * Math.max(1, width(plan.schema())));
    }

    private static double width(DataType type) {
        return switch (Storage.of(type)) {
            case BOOLEAN -> 1;
            case INT -> 4;
            case LONG, DOUBLE, DECIMAL -> 8;
            case BYTES -> BYTES_PER_STRING;
            case LIST -> 8 + ELEMENTS_PER_LIST * width(Storage.elementType(type));
            case STRUCT ->
                ((StructType) type)
                        .fieldTypes().stream().mapToDouble(Estimates::width).sum();
        };
    }
}
