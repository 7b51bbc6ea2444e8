package dev.kindling.builtin.temporal;

import java.util.List;

/** Lists the classes that define this family's functions. */
public final class TemporalFamily {
    private TemporalFamily() {}

    public static List<Class<?>> holders() {
        return List.of(
                DateParts.class,
                DateShifts.class,
                Truncations.class,
                Construction.class,
                Epochs.class,
                DateFormatting.class,
                Zones.class,
                CurrentTime.class);
    }
}
