package dev.kindling;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.analyzer.Analyzer;
import dev.kindling.error.KindlingException;
import dev.kindling.plan.Analyzed;
import dev.kindling.plan.Expression;
import dev.kindling.plan.LogicalPlan;
import dev.kindling.plan.UnresolvedRelation;
import dev.kindling.sql.SqlParser;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** A session's temporary views, and the SQL that reads and makes them. Names ignore case. */
public final class Catalog {
    private final Session session;
    private final ConcurrentNavigableMap<String, DataFrame> views =
            new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

    Catalog(Session session) {
        this.session = session;
    }

    public boolean tableExists(String name) {
        return views.containsKey(name);
    }

    /** Drops a view and frees its cached rows. Frames that read it keep working. It tells whether there was such a view. */
    @CanIgnoreReturnValue
    public boolean dropTempView(String name) {
        DataFrame view = views.remove(name);
        if (view != null) {
            view.unpersist();
        }
        return view != null;
    }

    /** Keeps a view's rows once they are computed, as {@link DataFrame#cache} does. */
    public void cacheTable(String name) {
        view(name).cache();
    }

    public void uncacheTable(String name) {
        view(name).unpersist();
    }

    public boolean isCached(String name) {
        return !view(name).storageLevel().equals(StorageLevel.NONE);
    }

    /** The names of the views, in order. */
    List<String> names() {
        return List.copyOf(views.keySet());
    }

    void createView(String name, DataFrame frame, boolean replace) {
        if (replace) {
            views.put(name, frame);
        } else if (views.putIfAbsent(name, frame) != null) {
            throw new KindlingException(
                    "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
                    "There is a view `" + name + "` already. Drop it, replace it or choose another name.");
        }
    }

    DataFrame table(String name) {
        return new DataFrame(session, new UnresolvedRelation(List.of(name)));
    }

    DataFrame view(String name) {
        DataFrame view = views.get(name);
        if (view == null) {
            throw Analyzer.noSuchView(name, views.keySet());
        }
        return view;
    }

    Analyzed analyze(LogicalPlan parsed) {
        return new Analyzer(
                        session.ids(),
                        session.settings(),
                        session.userFunctions(),
                        Maps.transformValues(views, DataFrame::analyzed))
                .analyze(parsed);
    }

    /** Parameters are constants or column expressions: by name, or by position under "1", "2" and so on. */
    DataFrame sql(String text, Map<String, Expression> parameters) {
        return new Commands(session, this).run(SqlParser.statement(text, parameters));
    }
}
