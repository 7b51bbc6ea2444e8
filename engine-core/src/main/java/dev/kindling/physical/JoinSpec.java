package dev.kindling.physical;

import dev.kindling.operator.join.JoinShape;
import dev.kindling.plan.Attribute;
import dev.kindling.plan.Call;
import dev.kindling.plan.Connective;
import dev.kindling.plan.Expression;
import dev.kindling.plan.Join;
import dev.kindling.plan.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A join's condition, taken apart into pairs of keys that must be equal and the rest.
 *
 * @param nullSafe for each pair, whether null equals null
 */
public record JoinSpec(
        JoinType type,
        List<Expression> leftKeys,
        List<Expression> rightKeys,
        List<Boolean> nullSafe,
        @Nullable Expression residual) {
    static JoinSpec of(Join join) {
        Set<Attribute> left = new HashSet<>(join.left().output());
        List<Expression> leftKeys = new ArrayList<>();
        List<Expression> rightKeys = new ArrayList<>();
        List<Boolean> nullSafe = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        for (Expression term : join.conjuncts()) {
            int leftAt = term instanceof Call call && (call.is("=") || call.is("<=>")) && call.isDeterministic()
                    ? leftOperand(call, left)
                    : -1;
            if (leftAt < 0) {
                rest.add(term);
            } else {
                leftKeys.add(term.children().get(leftAt));
                rightKeys.add(term.children().get(1 - leftAt));
                nullSafe.add(((Call) term).is("<=>"));
            }
        }
        return new JoinSpec(join.type(), leftKeys, rightKeys, nullSafe, rest.isEmpty() ? null : Connective.and(rest));
    }

    /** Which operand reads the left side alone while the other reads the right alone, or -1. */
    private static int leftOperand(Call equality, Set<Attribute> left) {
        for (int operand = 0; operand < 2; operand++) {
            Set<Attribute> own = equality.argument(operand).references();
            Set<Attribute> other = equality.argument(1 - operand).references();
            if (!own.isEmpty() && !other.isEmpty() && left.containsAll(own) && Collections.disjoint(left, other)) {
                return operand;
            }
        }
        return -1;
    }

    List<Expression> keys(boolean left) {
        return left ? leftKeys : rightKeys;
    }

    /** Which rows of one side come out by themselves. */
    JoinShape.Alone alone(boolean left) {
        if (left && type == JoinType.SEMI) {
            return JoinShape.Alone.MATCHED;
        }
        return (left ? type.keepsUnmatchedLeft() : type.keepsUnmatchedRight())
                ? JoinShape.Alone.UNMATCHED
                : JoinShape.Alone.NONE;
    }

    /** Whether several tasks may each see all of this side: only if none of its rows comes out by itself. */
    boolean canShare(boolean left) {
        return alone(left) == JoinShape.Alone.NONE;
    }
}
