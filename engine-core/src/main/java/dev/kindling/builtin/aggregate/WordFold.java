package dev.kindling.builtin.aggregate;

import dev.kindling.function.AggregateState;
import dev.kindling.function.Presence;
import dev.kindling.function.RunAccumulator;
import dev.kindling.memory.PagedLongs;
import dev.kindling.types.DataType;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Storage;
import dev.kindling.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds the {@link OrderedWords} of a group into one, by an operation for which their order does not matter. */
final class WordFold implements RunAccumulator {
    /** An operation, with the word that it leaves others unchanged by. */
    enum Operation {
        MAX(Long.MIN_VALUE),
        MIN(Long.MAX_VALUE),
        AND(-1),
        OR(0),
        XOR(0),
        ADD(0);

        private final long identity;

        Operation(long identity) {
            this.identity = identity;
        }

        long apply(long a, long b) {
            // Comparisons of a loop's invariant, unlike a switch, are moved out of the loop by the JIT.
            if (this == MAX || this == MIN) {
                return this == MAX ? Math.max(a, b) : Math.min(a, b);
            } else if (this == AND || this == OR) {
                return this == AND ? a & b : a | b;
            }
            return this == XOR ? a ^ b : a + b;
        }
    }

    private final @Nullable Presence presence;
    /** Each word is stored XORed with the identity, so that a new group's zero stands for that. */
    private final PagedLongs folded;

    private final Operation operation;
    private final Storage storage;

    /** A group with no rows has null as its result, or 0 if words are added. */
    WordFold(AggregateState state, Operation operation, DataType result) {
        presence = operation == Operation.ADD ? null : state.presence();
        folded = state.longs();
        this.operation = operation;
        storage = Storage.of(result);
    }

    @Override
    public void add(int[] groups, List<Vector> arguments, int count) {
        fold(groups, OrderedWords.of(arguments.get(0)), 0, count);
    }

    @Override
    public void addRun(int group, List<Vector> arguments, int from, int to) {
        long[] words = OrderedWords.of(arguments.get(0), from, to);
        long result = operation.identity;
        for (int row = from; row < to; row++) {
            result = operation.apply(result, words[row]);
        }
        fold(new int[] {group}, new long[] {result}, 0, 1);
    }

    @Override
    public void merge(int[] groups, List<Vector> states, int count) {
        fold(groups, ((LongVector) states.get(0)).values(), operation.identity, count);
    }

    private void fold(int[] groups, long[] words, long mask, int count) {
        long identity = operation.identity;
        for (int row = 0; row < count; row++) {
            folded.set(groups[row], operation.apply(folded.get(groups[row]) ^ identity, words[row] ^ mask) ^ identity);
        }
    }

    @Override
    public Vector finish(int from, int to) {
        long[] words = folded.copy(from, to);
        for (int i = 0; i < words.length; i++) {
            words[i] ^= operation.identity;
        }
        return OrderedWords.toVector(words, storage, presence == null ? null : presence.emptyGroups(from, to));
    }
}
