package dev.kindling.analyzer;

import dev.kindling.plan.Analyzed;
import dev.kindling.plan.Instance;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.SubqueryAlias;
import dev.kindling.plan.UnresolvedWith;
import dev.kindling.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a name in FROM can mean: a common table expression, the innermost first, or else a view. */
final class Tables {
    /** A common table expression. One that reads an outer query's columns has no plan that its uses could share. */
    private record Common(UnresolvedWith with, @Nullable LogicalPlan shared, Tables earlier) {}

    private final Map<String, Analyzed> views;
    private final Map<String, Analyzed> read;
    private final @Nullable Common latest;

    private Tables(Map<String, Analyzed> views, Map<String, Analyzed> read, @Nullable Common latest) {
        this.read = read;
        this.views = views;
        this.latest = latest;
    }

    /** Each view that is used is noted in {@code read}. */
    static Tables of(Map<String, Analyzed> views, Map<String, Analyzed> read) {
        return new Tables(views, read, null);
    }

    Tables define(UnresolvedWith with, Analysis analysis) {
        Correlation outer = analysis.outer();
        int readsBefore = outer == null ? 0 : outer.reads();
        LogicalPlan plan = new PlanResolver(analysis).resolve(with.definition());
        return new Tables(
                views, read, new Common(with, outer == null || outer.reads() == readsBefore ? plan : null, this));
    }

    /** One use of a table, with column ids of its own. */
    LogicalPlan use(String name, Analysis analysis) {
        List<String> known = new ArrayList<>();
        for (Common common = latest; common != null; common = common.earlier().latest) {
            if (common.with().name().equalsIgnoreCase(name)) {
                return new SubqueryAlias(
                        name,
                        common.shared() != null
                                ? Instance.of(common.shared(), analysis.ids())
                                : new PlanResolver(analysis.with(common.earlier()))
                                        .resolve(common.with().definition()));
            }
            known.add(common.with().name());
        }
        Analyzed view = views.get(name);
        if (view == null) {
            throw Analyzer.noSuchView(name, Trees.concat(known, List.copyOf(views.keySet())));
        }
        read.put(name, view);
        return new SubqueryAlias(name, Instance.of(view.plan(), analysis.ids()));
    }
}
