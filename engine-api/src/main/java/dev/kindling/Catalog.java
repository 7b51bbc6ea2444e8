package dev.kindling;

import dev.kindling.analyzer.Analyzer;
import dev.kindling.error.KindlingException;
import dev.kindling.plan.Analyzed;
import dev.kindling.plan.Expression;
import dev.kindling.plan.LogicalPlan;
import java.util.Map;

/** A session's temporary views, and the SQL that reads and makes them. */
public final class Catalog {
    private final Session session;

    Catalog(Session session) {
        this.session = session;
    }

    Analyzed analyze(LogicalPlan parsed) {
        return new Analyzer(session.ids(), session.settings(), session.userFunctions()).analyze(parsed);
    }

    /** Parameters are constants or column expressions: by name, or by position under "1", "2" and so on. */
    @SuppressWarnings("DoNotCallSuggester")
    DataFrame sql(String text, Map<String, Expression> parameters) {
        throw KindlingException.unsupported("SQL");
    }
}
