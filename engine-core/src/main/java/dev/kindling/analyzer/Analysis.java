package dev.kindling.analyzer;

import dev.kindling.builtin.Family;
import dev.kindling.config.Settings;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.plan.ColumnIds;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one query's analysis share.
 *
 * @param outer the way to the columns of the query around this one, if it is a subquery
 */
record Analysis(
        ColumnIds ids,
        Settings settings,
        Map<String, List<FunctionDefinition>> userFunctions,
        Tables tables,
        @Nullable Correlation outer) {
    /** The overloads of a name in lower case. A user's function hides a built-in one. */
    List<FunctionDefinition> overloads(String name) {
        List<FunctionDefinition> own = userFunctions.get(name);
        return own != null ? own : Family.find(name);
    }

    Analysis with(Tables others) {
        return new Analysis(ids, settings, userFunctions, others, outer);
    }

    Analysis within(Correlation correlation) {
        return new Analysis(ids, settings, userFunctions, tables, correlation);
    }
}
