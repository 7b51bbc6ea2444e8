package dev.kindling.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindling.config.Settings;
import dev.kindling.format.text.RecordBatch;
import dev.kindling.format.text.RecordOptions;
import dev.kindling.format.text.TextFile;
import dev.kindling.format.text.TextInput;
import dev.kindling.source.FileRange;
import dev.kindling.source.TaskContext;
import dev.kindling.text.json.JsonOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * The objects that begin within one range of a file, a batch at a time. They may follow each other, or be the elements
 * of arrays that do. Only where each is on one line can a file be cut, or a broken record be passed over.
 */
final class JsonRecords implements AutoCloseable {
    /** Takes the records of a batch. */
    interface Target {
        /** Reads the object at the cursor. */
        void read();

        /** Has {@code lines} read up to so many records, and takes them. Returns false if there were none that fit. */
        boolean readLines(FlatLines lines, int mostLines);

        /** Forgets what was read of the record with this number in the batch. */
        default void undo(int row) {}

        /** Stands in for a record that cannot be read. */
        default void skip() {}

        default boolean isFull() {
            return false;
        }
    }

    /** Where the cursor is, as to an array of records. */
    private enum Place {
        OUTSIDE,
        AT_FIRST,
        AFTER_RECORD,
        AFTER_COMMA
    }

    private static final int HEAD_BYTES = 16 << 10;

    /** More than the longest token that is tested as a whole, and so may be wrong only for being cut off. */
    private static final int LOOKAHEAD = 16;

    private final TextInput input;
    private final RecordBatch batch;
    private final JsonScanner json;
    private final FlatLines lines;
    private final boolean spansLines;
    private final int batchRows;
    private Place place = Place.OUTSIDE;
    private boolean startsWithinLine;
    private boolean isLineStart = true;
    private boolean needsMore = true;
    private int lastLineStart = Integer.MAX_VALUE;

    JsonRecords(FileRange range, boolean spansLines, RecordOptions common, JsonOptions options, TaskContext task) {
        this.spansLines = spansLines;
        input = new TextInput(
                common.textOf(range.file()), Math.max(0, range.start() - 1), range.end(), common.longestRecord(), task);
        startsWithinLine = range.start() > 0;
        batch = new RecordBatch(input, common);
        json = new JsonScanner(input, options, spansLines);
        lines = new FlatLines(input, batch);
        batchRows = task.settings().get(Settings.BATCH_ROWS);
    }

    /** Whether a file begins as a document does: with an array, a comment, or an object that is open at a line's end. */
    static boolean isDocument(TextFile file) {
        String head;
        try (InputStream in = file.open(0)) {
            head = new String(in.readNBytes(HEAD_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
        } catch (IOException e) {
            throw file.cannotRead(e);
        }
        List<String> lines =
                head.lines().filter(line -> !line.isBlank()).limit(2).toList();
        if (head.startsWith("[") || head.startsWith("/*")) {
            return true;
        }
        if (!head.startsWith("{") || lines.size() < 2) {
            return false;
        }
        // A first line that is merely broken has the next record below it.
        String first = lines.get(0).strip();
        return first.endsWith("[")
                || (!first.endsWith("}") && !lines.get(1).strip().startsWith("{"));
    }

    TextInput input() {
        return input;
    }

    RecordBatch batch() {
        return batch;
    }

    JsonScanner scanner() {
        return json;
    }

    /** Reads records of one chunk, in place of the last ones. Returns false at the end of the range. */
    boolean next(Target target) {
        if (startsWithinLine) {
            input.skipLine();
            startsWithinLine = false;
            needsMore = false;
        }
        batch.clear();
        while (batch.size() < batchRows && !target.isFull() && !isDone()) {
            // Stopping before a line that the chunk cuts off spares reading it twice.
            needsMore |= batch.size() > 0 && input.position() >= lastLineStart;
            if (!needsMore) {
                if (spansLines || !isLineStart || !target.readLines(lines, batchRows - batch.size())) {
                    step(target);
                }
            } else if (batch.size() == 0) {
                refill();
            } else {
                break;
            }
        }

        return batch.size() > 0;
    }

    private void refill() {
        input.refill();
        if (input.offsetOf(0) == 0) {
            input.refuseWideText();
        }
        needsMore = false;
        lastLineStart = input.limit();
        while (!spansLines
                && !input.isExhausted()
                && lastLineStart > 0
                && !TextInput.isLineBreak(input.bytes()[lastLineStart - 1])) {
            lastLineStart--;
        }
        lastLineStart = lastLineStart == 0 || lastLineStart == input.limit() ? Integer.MAX_VALUE : lastLineStart;
    }

    /** A line belongs whole to the range in which it starts. */
    private boolean isDone() {
        boolean isAtEnd = input.isExhausted() && input.position() >= input.limit();
        return place == Place.OUTSIDE && (isAtEnd || (isLineStart && input.isDone()));
    }

    /** Passes one record, or one thing between records. */
    private void step(Target target) {
        json.reset();
        int start = json.at;
        try {
            byte first = json.peek();
            start = json.at;
            if (start >= input.limit() && !input.isExhausted()) {
                needsMore = true;
                return;
            }
            boolean endsLine = place == Place.OUTSIDE && (TextInput.isLineBreak(first) || start >= input.limit());
            if (endsLine || passesPunctuation(first)) {
                json.at++;
            } else {
                readRecord(first, target);
            }
            isLineStart = endsLine;
            input.moveTo(Math.min(json.at, input.limit()));
        } catch (JsonScanner.Broken broken) {
            target.undo(batch.size());
            batch.resetCurrent();
            recover(start, broken, target);
        }
    }

    private boolean passesPunctuation(byte found) {
        if (found == '[' && place == Place.OUTSIDE) {
            place = Place.AT_FIRST;
        } else if (found == ']' && (place == Place.AT_FIRST || place == Place.AFTER_RECORD)) {
            place = Place.OUTSIDE;
        } else if (place != Place.AFTER_RECORD) {
            return false;
        } else if (found == ',') {
            place = Place.AFTER_COMMA;
        } else {
            throw new JsonScanner.Broken(json.at, "',' or ']'");
        }
        return true;
    }

    private void readRecord(byte first, Target target) {
        int start = json.at;
        if (first == '{') {
            target.read();
        } else {
            json.skipValue();
            if (place == Place.OUTSIDE && !spansLines) {
                throw new JsonScanner.Broken(start, "an object");
            }
            batch.rejectCurrent(start, "", batch.excerpt(start, json.at) + " is not an object", "");
            target.skip();
        }
        batch.add(start, json.at);
        place = place == Place.OUTSIDE ? place : Place.AFTER_RECORD;
    }

    private void recover(int start, JsonScanner.Broken broken, Target target) {
        int lineEnd = input.lineEnd(broken.at);
        boolean mayBeCutOff = spansLines ? broken.at + LOOKAHEAD >= input.limit() : lineEnd == input.limit();
        if (mayBeCutOff && !input.isExhausted()) {
            needsMore = true;
            return;
        }
        boolean isAtLineEnd = broken.at >= lineEnd;
        String found = isAtLineEnd
                ? "the end of the " + (lineEnd == input.limit() ? "file" : "line")
                : batch.excerpt(broken.at, lineEnd);
        String reason = "expected " + broken.expected + " but found " + found;
        if (spansLines) {
            throw batch.refusal(broken.at, reason, adviceFor(broken.at));
        }
        batch.rejectCurrent(
                broken.at,
                "",
                reason + (start == broken.at ? "" : ", in " + batch.excerpt(start, lineEnd)),
                isAtLineEnd ? "If records span lines, set the option `multiLine`." : adviceFor(broken.at));
        target.skip();
        batch.add(start, lineEnd);
        place = Place.OUTSIDE;
        isLineStart = false;
        input.moveTo(lineEnd);
    }

    private String adviceFor(int at) {
        byte[] text = input.original();
        int before = at - 1;
        while (before >= 0 && Character.isWhitespace(text[before])) {
            before--;
        }
        if ((text[at] == ']' || text[at] == '}') && before >= 0 && text[before] == ',') {
            return "JSON allows no comma before a closing bracket.";
        }
        return text[at] == '/' ? "If this is a comment, set the option `allowComments`." : "";
    }

    @Override
    public void close() {
        input.close();
    }
}
