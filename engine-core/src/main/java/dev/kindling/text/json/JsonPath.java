package dev.kindling.text.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kindling.value.ByteSink;
import dev.kindling.value.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path such as {@code $.items[*]['unit price']}. The object belongs to one task. */
public final class JsonPath {
    private static final Pattern STEP =
            Pattern.compile("\\G(?:\\.\\s*+([^.\\[]++)|\\['([^'?]++)']|\\[(\\d{1,9})]|\\[\\*])");
    private static final int EVERY = -1;

    /** A field if it has a name, and otherwise an index or {@link #EVERY} element. */
    private record Step(@Nullable String name, int index) {}

    /** How a value at the path's end is written. */
    private enum Style {
        /** A string loses its quotes. */
        BARE,
        /** As an element of an array. */
        QUOTED,
        /** As an element of an array, and an array as its own elements. */
        FLATTENED
    }

    private final JsonOptions options = JsonOptions.forPaths();
    private final JsonOutput output = new JsonOutput(options);
    private final ReusedParser parsers = new ReusedParser(options.factory());
    private final List<Step> steps = new ArrayList<>();
    private final boolean valid;

    private JsonPath(String path) {
        String rest = path.substring(Math.min(1, path.length()));
        int end = 0;
        for (Matcher step = STEP.matcher(rest); step.find(); end = step.end()) {
            String name = step.group(1) != null ? step.group(1) : step.group(2);
            steps.add(new Step(name, step.group(3) == null ? EVERY : Integer.parseInt(step.group(3))));
        }
        valid = path.startsWith("$")
                && end == rest.length()
                && steps.stream().noneMatch(step -> "*".equals(step.name()));
    }

    public static JsonPath of(Slice path) {
        return new JsonPath(path.toString());
    }

    /** Writes what the path leads to. Returns false if that is nothing, or if the path or the text is malformed. */
    public boolean extract(Slice json, ByteSink out) {
        try {
            JsonParser parser = parsers.open(json);
            boolean found = valid && parser.nextToken() != null && follow(parser, 0, Style.BARE, out);
            parsers.release(parser);
            if (found) {
                out.setSize(out.size() - 1);
            }
            return found;
        } catch (IOException malformed) {
            return false;
        }
    }

    /** Reads the current value to its end, and writes each match with a comma after it. */
    private boolean follow(JsonParser parser, int depth, Style style, ByteSink out) throws IOException {
        JsonToken token = parser.currentToken();
        if (depth == steps.size()) {
            if (style == Style.FLATTENED && token == JsonToken.START_ARRAY) {
                return followAll(parser, depth, style, out) > 0;
            } else if (style == Style.BARE) {
                output.copyAsText(parser, out);
            } else {
                output.copy(parser, out);
            }
            out.writeByte(',');
            return true;
        }
        Step step = steps.get(depth);
        if (step.name() != null && token == JsonToken.START_OBJECT) {
            return followField(parser, step.name(), depth + 1, style, out);
        } else if (step.name() == null && token == JsonToken.START_ARRAY) {
            return step.index() == EVERY
                    ? followEvery(parser, depth + 1, style, out)
                    : followIndex(parser, step.index(), depth + 1, style, out);
        }
        parser.skipChildren();
        return false;
    }

    private boolean followField(JsonParser parser, String name, int depth, Style style, ByteSink out)
            throws IOException {
        boolean found = false;
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.VALUE_NULL && !found && field.equals(name)) {
                found = follow(parser, depth, style, out);
            } else {
                parser.skipChildren();
            }
        }
        return found;
    }

    private boolean followIndex(JsonParser parser, int wanted, int depth, Style style, ByteSink out)
            throws IOException {
        boolean found = false;
        for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
            if (index == wanted) {
                found = follow(parser, depth, takesEvery(depth) ? Style.QUOTED : style, out);
            } else {
                parser.skipChildren();
            }
        }
        return found;
    }

    /** Two wildcards in a row flatten. The outermost single one gives a lone match without brackets. */
    private boolean followEvery(JsonParser parser, int depth, Style style, ByteSink out) throws IOException {
        int start = out.size();
        out.writeByte('[');
        boolean flattens = takesEvery(depth);
        Style inner = flattens || style == Style.FLATTENED ? Style.FLATTENED : Style.QUOTED;
        int matches = followAll(parser, flattens ? depth + 1 : depth, inner, out);
        if (matches <= 1 && !flattens && style != Style.QUOTED) {
            System.arraycopy(out.bytes(), start + 1, out.bytes(), start, out.size() - start - 1);
            out.setSize(matches == 0 ? start : out.size() - 1);
        } else {
            out.setSize(Math.max(start + 1, out.size() - 1));
            out.write("],");
        }
        return matches > 0;
    }

    private int followAll(JsonParser parser, int depth, Style style, ByteSink out) throws IOException {
        int matches = 0;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            matches += follow(parser, depth, style, out) ? 1 : 0;
        }
        return matches;
    }

    private boolean takesEvery(int depth) {
        return depth < steps.size()
                && steps.get(depth).name() == null
                && steps.get(depth).index() == EVERY;
    }
}
