package dev.kindling.predicate;

import static java.util.Objects.requireNonNull;

import dev.kindling.vector.Nulls;
import dev.kindling.vector.Vector;

/** Picks rows by the values of one column. */
@FunctionalInterface
public interface RowSelector {
    /** Picks the rows that are not null. */
    RowSelector NOT_NULL = (values, rows) -> values.nulls() == null
            ? values.size()
            : Nulls.selectPresent(requireNonNull(values.nulls()), values.size(), rows);

    /** Returns how many rows pass. Unless all do, it puts their numbers into {@code rows}. */
    int select(Vector values, int[] rows);
}
