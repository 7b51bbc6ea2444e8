package dev.kindling.eval;

import dev.kindling.error.KindlingException;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Literal;
import dev.kindling.plan.Maybe;
import dev.kindling.vector.Batch;
import dev.kindling.vector.Vector;
import java.util.List;

/** Evaluates an expression for rows that the query may never ask about, so that its failure is no error. */
public final class Guess implements Evaluator {
    /** Thrown in place of the expression's own error. */
    public static final class Failed extends RuntimeException {
        Failed() {
            super(null, null, false, false);
        }
    }

    private final Evaluator value;
    private final List<Evaluator> columns;

    public Guess(Expression value, ExpressionCompiler compiler) {
        this.value = compiler.compile(value);
        columns = compiler.compileAll(List.copyOf(value.references()));
    }

    /** Columns are read first, since a failure to read one is an error. */
    @Override
    public Vector evaluate(Batch batch) {
        columns.forEach(column -> column.evaluate(batch));
        try {
            return value.evaluate(batch);
        } catch (KindlingException e) {
            throw new Failed();
        }
    }

    /** Once the condition has failed it is likely to again, so it is not tried any more. */
    static Evaluator compile(Maybe maybe, ExpressionCompiler compiler) {
        Evaluator always = compiler.compile(Literal.TRUE);
        return new Evaluator() {
            private Evaluator current = new Guess(maybe.condition(), compiler);

            @Override
            public Vector evaluate(Batch batch) {
                try {
                    return current.evaluate(batch);
                } catch (Failed e) {
                    current = always;
                    return always.evaluate(batch);
                }
            }
        };
    }
}
