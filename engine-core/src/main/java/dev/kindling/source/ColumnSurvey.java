package dev.kindling.source;

import dev.kindling.types.DataType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.ListVector;
import dev.kindling.vector.StructVector;
import dev.kindling.vector.Vector;
import dev.kindling.vector.VectorHash;
import java.util.List;

/** Works out the statistics of a column as its vectors go by. Distinct values are counted by a HyperLogLog sketch. */
public final class ColumnSurvey {
    private static final int BITS = 9;

    /** Rows in memory are judged by about this many. */
    private static final int SAMPLED_BATCHES = 16;

    private final DataType type;
    private final byte[] ranks = new byte[1 << BITS];
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private long nulls;

    public ColumnSurvey(DataType type) {
        this.type = type;
    }

    /** From evenly spaced batches. A column whose values hardly repeat there is taken to go on so. */
    public static Statistics.Column of(List<Batch> batches, int column, DataType type) {
        ColumnSurvey survey = new ColumnSurvey(type);
        double all = batches.stream().mapToDouble(Batch::size).sum();
        double seen = 0;
        for (int at = batches.size() - 1; at >= 0; at -= 1 + batches.size() / SAMPLED_BATCHES) {
            survey.add(batches.get(at).column(column));
            seen += batches.get(at).size();
        }
        Statistics.Column sample = survey.result();
        double growth = all / Math.max(1, seen);
        return new Statistics.Column(
                sample.min(),
                sample.max(),
                sample.distinct() * (sample.distinct() > 0.9 * seen ? growth : 1),
                sample.nulls() * growth);
    }

    public void add(Vector values) {
        Vector flat = values.flatten();
        boolean nested = flat instanceof ListVector || flat instanceof StructVector;
        for (int row = 0; row < flat.size() && !nested; row++) {
            if (flat.isNull(row)) {
                nulls++;
                continue;
            }
            long hash = VectorHash.of(flat, row);
            int register = (int) (hash >>> -BITS);
            ranks[register] = (byte) Math.max(ranks[register], Long.numberOfTrailingZeros(hash) + 1);
            double number = Statistics.numberOf(flat, row, type);
            min = number < min ? number : min;
            max = number > max ? number : max;
        }
    }

    public void addAll(ColumnSurvey other) {
        for (int register = 0; register < ranks.length; register++) {
            ranks[register] = (byte) Math.max(ranks[register], other.ranks[register]);
        }
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        nulls += other.nulls;
    }

    public Statistics.Column result() {
        double harmonic = 0;
        int empty = 0;
        for (byte rank : ranks) {
            harmonic += Math.scalb(1.0, -rank);
            empty += rank == 0 ? 1 : 0;
        }
        double registers = ranks.length;
        double distinct = 0.72 * registers * registers / harmonic;
        if (distinct < 2.5 * registers && empty > 0) {
            distinct = registers * Math.log(registers / empty);
        }
        return new Statistics.Column(
                min <= max ? min : Double.NaN,
                min <= max ? max : Double.NaN,
                distinct == 0 ? Double.NaN : Math.rint(distinct),
                (double) nulls);
    }
}
