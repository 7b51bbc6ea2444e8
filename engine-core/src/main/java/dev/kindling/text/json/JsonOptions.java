package dev.kindling.text.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.kindling.error.KindlingException;
import dev.kindling.error.Spelling;
import dev.kindling.text.ZoneClock;
import dev.kindling.tree.Trees;
import dev.kindling.value.Slice;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How JSON is read and written. The names are Spark's and ignore case. An unknown one is refused. */
public final class JsonOptions {
    private static final ImmutableMap<String, JsonReadFeature> LENIENCIES = ImmutableMap.of(
            "allowComments", JsonReadFeature.ALLOW_JAVA_COMMENTS,
            "allowUnquotedFieldNames", JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
            "allowSingleQuotes", JsonReadFeature.ALLOW_SINGLE_QUOTES,
            "allowNumericLeadingZeros", JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
            "allowNonNumericNumbers", JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
            "allowBackslashEscapingAnyCharacter", JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
            "allowUnquotedControlChars", JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);
    private static final ImmutableList<String> OTHERS = ImmutableList.of(
            "mode",
            "columnNameOfCorruptRecord",
            "dateFormat",
            "timestampFormat",
            "timestampNTZFormat",
            "timeZone",
            "ignoreNullFields",
            "pretty",
            "primitivesAsString",
            "prefersDecimal");

    private final Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final ZoneId zone;
    private final JsonFactory factory;

    /** {@code sessionZone} serves unless an option names another. */
    public JsonOptions(Map<String, String> options, ZoneId sessionZone) {
        for (String name : options.keySet()) {
            if (!isKnown(name)) {
                throw new KindlingException(
                        "INVALID_OPTIONS", "There is no JSON option `" + name + "`." + Spelling.suggest(name, known()));
            }
        }
        given.putAll(options);
        zone = text("timeZone").map(ZoneClock::zoneNamed).orElse(sessionZone);
        JsonFactoryBuilder builder = new JsonFactoryBuilder()
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .recyclerPool(JsonRecyclerPools.threadLocalPool())
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .rootValueSeparator("");
        LENIENCIES.forEach((name, feature) -> builder.configure(
                feature,
                flag(
                        name,
                        feature == JsonReadFeature.ALLOW_SINGLE_QUOTES
                                || feature == JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)));
        factory = builder.build();
    }

    /** The options of the functions that look into a text without a schema. */
    public static JsonOptions forPaths() {
        return new JsonOptions(
                Map.of("allowUnquotedControlChars", "true", "allowNonNumericNumbers", "false"), ZoneOffset.UTC);
    }

    public JsonParser parse(Slice json) throws IOException {
        return factory.createParser(json.bytes(), json.start(), json.length());
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(given.get(name));
    }

    /** The names of the options that allow what JSON does not. */
    public static List<String> leniencies() {
        return LENIENCIES.keySet().asList();
    }

    public static boolean isKnown(String name) {
        return known().stream().anyMatch(name::equalsIgnoreCase);
    }

    private static List<String> known() {
        return Trees.concat(leniencies(), OTHERS);
    }

    public boolean allows(JsonReadFeature leniency) {
        return factory.isEnabled(leniency.mappedFeature());
    }

    public boolean flag(String name, boolean otherwise) {
        String value = given.getOrDefault(name, String.valueOf(otherwise));
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new KindlingException(
                    "INVALID_OPTIONS", "The JSON option `" + name + "` is true or false, and not '" + value + "'.");
        }
        return Boolean.parseBoolean(value);
    }

    ZoneId zone() {
        return zone;
    }

    JsonFactory factory() {
        return factory;
    }
}
