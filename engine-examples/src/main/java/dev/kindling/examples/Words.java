package dev.kindling.examples;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.explode;
import static dev.kindling.Functions.lower;
import static dev.kindling.Functions.split;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.kindling.DataFrame;
import dev.kindling.Pair;
import dev.kindling.PairRdd;
import dev.kindling.Rdd;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Word count, through both APIs. A word is a run of letters and digits in any script, with their accents and vowel signs. */
final class Words {
    private static final String NOT_A_WORD = "[^\\p{L}\\p{M}\\p{N}]+";
    private static final Pattern SEPARATOR = Pattern.compile(NOT_A_WORD);

    private Words() {}

    /** The lines of the text that comes with the examples. */
    static List<String> sample() throws IOException {
        return Resources.readLines(Resources.getResource(Words.class, "fire.txt"), UTF_8);
    }

    /** The columns {@code word} and {@code count}, from lines in the column {@code value}. */
    static DataFrame count(DataFrame lines) {
        return lines.select(explode(split(lower(col("value")), NOT_A_WORD)).as("word"))
                .filter(col("word").notEqual(""))
                .groupBy("word")
                .count();
    }

    static PairRdd<String, Long> count(Rdd<String> lines) {
        return lines.flatMap(line ->
                        SEPARATOR.splitAsStream(line.toLowerCase(Locale.ROOT)).iterator())
                .filter(word -> !word.isEmpty())
                .mapToPair(word -> Pair.of(word, 1L))
                .reduceByKey(Long::sum);
    }
}
