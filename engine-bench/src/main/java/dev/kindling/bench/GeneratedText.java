package dev.kindling.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** 200 MB of lines of 6 to 17 words, drawn by Zipf's law from 200,000 words of 2 to 10 letters. Every word occurs. */
final class GeneratedText {
    private static final long BYTES = 200_000_000;
    private static final int WORDS = 200_000;

    private GeneratedText() {}

    static Path in(Path data) {
        return data.resolve("words.txt");
    }

    static void generate(Path data) throws IOException {
        if (Files.exists(in(data))) {
            return;
        }
        SplittableRandom random = new SplittableRandom(1);
        List<String> words =
                Stream.generate(() -> word(random)).distinct().limit(WORDS).toList();
        Path partial = Files.createDirectories(data).resolve("words.partial");
        try (Writer out = Files.newBufferedWriter(partial)) {
            int drawn = 0;
            for (long written = 0; written < BYTES; ) {
                StringJoiner line = new StringJoiner(" ", "", "\n");
                for (int left = random.nextInt(6, 18); left > 0; left--) {
                    line.add(words.get(drawn < WORDS ? drawn++ : (int) Math.pow(WORDS, random.nextDouble()) - 1));
                }
                out.write(line.toString());
                written += line.length();
            }
        }
        Files.move(partial, in(data));
    }

    private static String word(SplittableRandom random) {
        int[] letters = random.ints(random.nextInt(2, 11), 'a', 'z' + 1).toArray();
        return new String(letters, 0, letters.length);
    }
}
