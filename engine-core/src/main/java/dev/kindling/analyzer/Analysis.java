package dev.kindling.analyzer;

import dev.kindling.builtin.Family;
import dev.kindling.config.Settings;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.plan.ColumnIds;
import java.util.List;
import java.util.Map;

/** What all parts of one analysis share. */
record Analysis(ColumnIds ids, Settings settings, Map<String, List<FunctionDefinition>> userFunctions) {
    /** The overloads of a name in lower case. A user's function hides a built-in one. */
    List<FunctionDefinition> overloads(String name) {
        List<FunctionDefinition> own = userFunctions.get(name);
        return own != null ? own : Family.find(name);
    }
}
