package dev.kindling.testing;

import com.google.common.collect.Iterables;
import dev.kindling.Row;
import dev.kindling.error.KindlingException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far a floating-point number may be from the expected one. It compares the values that {@link Cells} makes. */
record Tolerance(double absolute, double relative) {
    Tolerance {
        KindlingException.require(
                absolute >= 0 && relative >= 0 && Double.isFinite(absolute + relative),
                "A tolerance must be a finite number that is not negative.");
    }

    boolean isExact() {
        return absolute == 0 && relative == 0;
    }

    double around(double expected) {
        return absolute + relative * Math.abs(expected);
    }

    boolean accepts(@Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof Double wanted
                && actual instanceof Double found
                && Double.isFinite(wanted)
                && Double.isFinite(found)) {
            return Math.abs(wanted - found) <= around(wanted);
        } else if (expected instanceof Row wanted && actual instanceof Row found) {
            return accepts(Cells.of(wanted), Cells.of(found));
        } else if (expected instanceof List<?> wanted && actual instanceof List<?> found) {
            return wanted.size() == found.size()
                    && IntStream.range(0, wanted.size()).allMatch(i -> accepts(wanted.get(i), found.get(i)));
        } else if (expected instanceof Map<?, ?> wanted && actual instanceof Map<?, ?> found) {
            return wanted.keySet().equals(found.keySet())
                    && Iterables.all(wanted.keySet(), key -> accepts(wanted.get(key), found.get(key)));
        }
        return Objects.equals(expected, actual);
    }
}
