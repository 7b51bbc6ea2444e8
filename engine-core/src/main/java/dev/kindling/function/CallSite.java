package dev.kindling.function;

import dev.kindling.config.Settings;
import dev.kindling.types.DataType;
import java.time.ZoneId;
import java.util.List;

/**
 * One use of a function in one task.
 *
 * @param partition the task's partition, for functions that must differ between tasks yet repeat on a retry
 */
public record CallSite(String name, List<Argument> arguments, DataType resultType, Settings settings, int partition) {
    public DataType argumentType(int index) {
        return arguments.get(index).type();
    }

    public ZoneId zone() {
        return settings.get(Settings.TIME_ZONE);
    }
}
