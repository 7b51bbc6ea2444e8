package dev.kindling.plan;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes expressions: for a plan, with column ids counted from 1 in the order in which they are met, or for a name. */
public final class Notation {
    private final @Nullable Map<Long, Integer> numbers;

    private Notation(@Nullable Map<Long, Integer> numbers) {
        this.numbers = numbers;
    }

    /** For the plans of one query. The same query always prints the same text. */
    public static Notation forPlans() {
        return new Notation(new HashMap<>());
    }

    /** For column names and messages, which show neither ids nor the casts that the analyzer added. */
    public static Notation forNames() {
        return new Notation(null);
    }

    public boolean isForPlans() {
        return numbers != null;
    }

    @CanIgnoreReturnValue
    String column(String name, long id, DataType type) {
        if (numbers == null) {
            return name;
        }
        int next = numbers.size() + 1;
        return name + "#" + numbers.computeIfAbsent(id, unused -> next) + (type == SimpleType.LONG ? "L" : "");
    }

    /** Numbers the columns of a plan from its leaves up. */
    public void number(LogicalPlan plan) {
        plan.children().forEach(this::number);
        plan.output().forEach(column -> column(column.name(), column.id(), column.type()));
    }

    /** The expressions with commas between them. */
    public String join(List<? extends Expression> expressions) {
        return String.join(", ", Trees.map(expressions, expression -> expression.show(this)));
    }

    /** The expressions in brackets. */
    public String list(List<? extends Expression> expressions) {
        return "[" + join(expressions) + "]";
    }

    /** A call of a function or an operator. */
    String call(String name, List<Expression> arguments) {
        if (name.equals("not") && arguments.size() == 1) {
            return isForPlans() ? "NOT " + join(arguments) : "(NOT " + join(arguments) + ")";
        } else if (name.equals("negative") && arguments.size() == 1) {
            return isForPlans() ? "-" + join(arguments) : "(- " + join(arguments) + ")";
        } else if (!isForPlans() && (name.equals("isnull") || name.equals("isnotnull"))) {
            return "(" + join(arguments) + (name.equals("isnull") ? " IS NULL)" : " IS NOT NULL)");
        } else if (!name.isEmpty() && !Character.isLetter(name.charAt(0)) && arguments.size() == 2) {
            return "(" + arguments.get(0).show(this) + " " + name + " "
                    + arguments.get(1).show(this) + ")";
        }
        return name + "(" + join(arguments) + ")";
    }
}
