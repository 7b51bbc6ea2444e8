package dev.kindling.format.json;

import com.google.common.primitives.Ints;
import dev.kindling.format.text.RecordBatch;
import dev.kindling.format.text.TextInput;
import dev.kindling.value.Words;
import java.util.List;

/**
 * Reads a run of lines that each hold one {@link FlatObject}, a member at a time through all of them. Within a line, each value can be found only after the one before. Across lines nothing waits, so the processor works on several at once.
 */
final class FlatLines {
    private static final int LONGEST_RUN = 128;

    /** A run's text and values stay in the nearest caches. */
    private static final int MOST_VALUES = 4096;

    private final int[] starts = new int[LONGEST_RUN + 1];
    private final int[] ends = new int[LONGEST_RUN];

    /** How far each line has been read. */
    private final int[] cursors = new int[LONGEST_RUN];

    private final TextInput input;
    private final RecordBatch batch;
    private FlatValues values = new FlatValues(0);
    private int stride;

    /** The lines to try next. It shrinks after a misfit, since the work on the lines below one is lost. */
    private int run = 1;

    FlatLines(TextInput input, RecordBatch batch) {
        this.input = input;
        this.batch = batch;
    }

    FlatValues values() {
        return values;
    }

    /** The index in {@link #values} of a member of the run's first line. Those of the other lines follow it. */
    int firstOf(int member) {
        return member * stride;
    }

    /** Adds up to so many lines from the input's position on to the batch, and returns how many did fit. */
    int read(List<? extends FlatMember<?>> members, int mostLines) {
        if (members.isEmpty()) {
            return 0;
        }
        stride = findLines(members, Ints.min(mostLines, run, 1 + MOST_VALUES / members.size()));
        if (values.capacity() < stride * members.size()) {
            values = new FlatValues(MOST_VALUES + members.size());
        }
        int fitting = stride;
        for (int member = 0; member < members.size() && fitting > 0; member++) {
            fitting = readMember(members.get(member), firstOf(member), fitting);
        }
        int count = 0;
        while (count < fitting && cursors[count] == ends[count]) {
            batch.add(starts[count], ends[count]);
            count++;
        }
        run = count == stride ? Math.min(LONGEST_RUN, 2 * run) : count + 1;
        input.moveTo(starts[count]);
        return count;
    }

    /** Finds whole lines of the range that begin with a brace. */
    private int findLines(List<? extends FlatMember<?>> members, int mostLines) {
        // A line that ends sooner than its keys would is taken for a longer one here, and does not fit later.
        int shortest = 0;
        for (FlatMember<?> member : members) {
            shortest += member.key().length() + "0,".length();
        }
        byte[] bytes = input.bytes();
        int rangeEnd = input.rangeEnd();
        int count = 0;
        starts[0] = input.position();
        while (count < mostLines && starts[count] < rangeEnd && bytes[starts[count]] == '{') {
            int end = input.lineEnd(starts[count] + shortest);
            if (end == input.limit()) {
                break;
            }
            cursors[count] = starts[count] + 1;
            ends[count] = end;
            starts[++count] = input.afterLineBreak(end);
        }
        return count;
    }

    /** Returns the number of lines above the first in which the member does not fit. */
    private int readMember(FlatMember<?> member, int first, int lines) {
        int start = member.passKey(input.bytes(), cursors[0]);
        if (start < 0) {
            return 0;
        }
        int alike = passKeys(start - cursors[0], lines);
        int usual = (input.bytes()[start] == '"' ? FlatMember.STRINGS : FlatMember.NUMBERS) & member.takes();
        for (int line = 0; line < alike; line++) {
            if (usual == FlatMember.STRINGS) {
                line = readStrings(member.closer(), first, line, alike);
            } else if (usual == FlatMember.NUMBERS) {
                line = readNumbers(member.closer(), first, line, alike);
            }
            if (line < alike && !readOther(member, first, line)) {
                return line;
            }
        }
        return alike;
    }

    /** Passes a key that the first line is known to have, and returns how many lines spell it just so. */
    private int passKeys(int length, int lines) {
        byte[] bytes = input.bytes();
        int alike = lines;
        for (int passed = 0; passed < length; passed += Long.BYTES) {
            int step = Math.min(Long.BYTES, length - passed);
            long mask = -1L >>> (Long.SIZE - Byte.SIZE * step);
            long wanted = Words.get(bytes, cursors[0]) & mask;
            int line = 0;
            while (line < alike && (Words.get(bytes, cursors[line]) & mask) == wanted) {
                cursors[line++] += step;
            }
            alike = line;
        }
        return alike;
    }

    /** Returns the first line whose value is no plain string. */
    private int readStrings(char closer, int first, int from, int to) {
        byte[] bytes = input.bytes();
        FlatValues found = values;
        for (int line = from; line < to; line++) {
            int start = cursors[line] + 1;
            int stop = JsonScanner.nextSpecial(bytes, start, (byte) '"');
            if (bytes[start - 1] != '"' || bytes[stop] != '"' || bytes[stop + 1] != closer) {
                return line;
            }
            found.set(first + line, start, stop, FlatValues.STRING);
            cursors[line] = stop + 2;
        }
        return to;
    }

    /** Returns the first line whose value is no plain number. */
    private int readNumbers(char closer, int first, int from, int to) {
        byte[] bytes = input.bytes();
        FlatValues found = values;
        for (int line = from; line < to; line++) {
            int end = FlatMember.readNumber(bytes, cursors[line], found, first + line);
            if (end < 0 || bytes[end] != closer) {
                return line;
            }
            cursors[line] = end + 1;
        }
        return to;
    }

    private boolean readOther(FlatMember<?> member, int first, int line) {
        cursors[line] = member.readValue(input.bytes(), cursors[line], values, first + line);
        return cursors[line] >= 0;
    }
}
