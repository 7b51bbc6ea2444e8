package dev.kindling.format.json;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Reads, in one loop, an object as most are: with the keys of the last one, each a {@link FlatMember}. It changes nothing for any other object, which is then read token by token. */
final class FlatObject<T> {
    /** Objects that are left alone after one has not fitted. */
    private static final int REST = 16;

    private final KeyTable<T> keys;
    private final ToIntFunction<T> takes;
    private final List<FlatMember<T>> members = new ArrayList<>();
    private FlatValues values = new FlatValues(0);
    private int resting = 1;

    /** {@code takes} gives {@link FlatMember#takes} for what a key stands for. */
    FlatObject(KeyTable<T> keys, ToIntFunction<T> takes) {
        this.keys = keys;
        this.takes = takes;
    }

    /** The members that the next object is expected to have. There are none while objects are left alone. */
    List<FlatMember<T>> members() {
        return members;
    }

    /** One for each member of the last object. */
    FlatValues values() {
        return values;
    }

    /** Passes the object at the cursor, if it fits. */
    boolean read(JsonScanner json) {
        if (resting > 0) {
            if (--resting == 0) {
                learn();
            }
            return false;
        }
        int at = members.isEmpty() || json.isAtDeepest() ? -1 : json.at + 1;
        for (int member = 0; at >= 0 && member < members.size(); member++) {
            int start = members.get(member).passKey(json.bytes, at);
            at = start < 0 ? -1 : members.get(member).readValue(json.bytes, start, values, member);
        }
        if (at < 0) {
            resting = REST;
            members.clear();
            return false;
        }
        json.at = at;
        return true;
    }

    private void learn() {
        List<KeyTable.Key<T>> order = keys.lastOrder();
        for (KeyTable.Key<T> key : order) {
            members.add(
                    new FlatMember<>(key, takes.applyAsInt(key.target), members.size() + 1 < order.size() ? ',' : '}'));
        }
        values = new FlatValues(order.size());
    }
}
