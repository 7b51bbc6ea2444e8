package dev.kindling.format.json;

import dev.kindling.text.Digits;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads, in one loop, an object as most are: with the keys of the last one, and values that are plain numbers, nulls, or
 * strings with no escape. It changes nothing for any other object, which is then read token by token.
 */
final class FlatObject<T> {
    /** The kind of a string. That of a number is the count of its digits if it is whole, and otherwise this. */
    static final int STRING = -1;

    static final int NULL = -2;
    static final int FRACTION = 0;

    /** Objects that are left alone after one has not fitted. */
    private static final int REST = 16;

    private final KeyTable<T> keys;
    private final List<T> targets = new ArrayList<>();
    private KeyTable.Key<?>[] expected = new KeyTable.Key<?>[0];
    private int[] found = new int[0];
    private int resting = 1;

    FlatObject(KeyTable<T> keys) {
        this.keys = keys;
    }

    /** What the keys stand for, in their order. */
    List<T> targets() {
        return targets;
    }

    int start(int member) {
        return found[3 * member];
    }

    int end(int member) {
        return found[3 * member + 1];
    }

    int kind(int member) {
        return found[3 * member + 2];
    }

    /** Returns where the object at the cursor ends, or -1. */
    int read(JsonScanner json) {
        if (resting > 0) {
            if (--resting == 0) {
                learn();
            }
            return -1;
        }
        int end = expected.length == 0 || json.isAtDeepest() ? -1 : readMembers(json.bytes, json.at + 1);
        resting = end < 0 ? REST : 0;
        return end;
    }

    private void learn() {
        List<KeyTable.Key<T>> order = keys.lastOrder();
        expected = order.toArray(new KeyTable.Key<?>[0]);
        found = new int[3 * expected.length];
        targets.clear();
        order.forEach(key -> targets.add(key.target));
    }

    private int readMembers(byte[] bytes, int from) {
        int at = from;
        for (int member = 0; member < expected.length; member++) {
            at += bytes[at] == ' ' ? 1 : 0;
            if (!expected[member].standsAt(bytes, at)) {
                return -1;
            }
            at += expected[member].length();
            at += bytes[at] == ' ' ? 1 : 0;
            at = readValue(bytes, at, 3 * member);
            if (at < 0 || bytes[at++] != (member + 1 < expected.length ? ',' : '}')) {
                return -1;
            }
        }
        return at;
    }

    private int readValue(byte[] bytes, int at, int slot) {
        if (bytes[at] == '"') {
            int stop = JsonScanner.nextSpecial(bytes, at + 1, (byte) '"');
            note(slot, at + 1, stop, STRING);
            return bytes[stop] == '"' ? stop + 1 : -1;
        }
        int first = bytes[at] == '-' ? at + 1 : at;
        int end = Digits.skip(bytes, first);
        if (end == first) {
            note(slot, at, at, NULL);
            return JsonScanner.isNullAt(bytes, at) ? at + "null".length() : -1;
        } else if (bytes[first] == '0' && end > first + 1) {
            return -1;
        } else if (bytes[end] != '.') {
            note(slot, at, end, end - first);
            return end;
        }
        int last = Digits.skip(bytes, end + 1);
        note(slot, at, last, FRACTION);
        return last > end + 1 ? last : -1;
    }

    private void note(int slot, int start, int end, int kind) {
        found[slot] = start;
        found[slot + 1] = end;
        found[slot + 2] = kind;
    }
}
