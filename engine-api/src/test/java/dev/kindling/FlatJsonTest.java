package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.tree.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A blank before the closing brace has an object read token by token, so each file has a twin to be checked against. */
class FlatJsonTest {
    private static final List<String> VALUES = List.of(
            "1",
            "-20",
            "0",
            "12345678901234567",
            "2.5",
            "-0.0",
            "1e3",
            "null",
            "true",
            "\"x\"",
            "\"\"",
            "\"a\\\"b\"",
            "\"é\"",
            "[1]",
            "{\"n\": 1}",
            "007",
            "1.");

    @AutoClose
    final Session session = Session.create();

    @TempDir
    Path folder;

    @Test
    void objectsReadInOneLoopGiveWhatOthersDo() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed * 31L);
            List<String> usual = Stream.generate(() -> VALUES.get(random.nextInt(13)))
                    .limit(3)
                    .toList();
            List<String> lines = new ArrayList<>();
            for (int line = 0; line < 120; line++) {
                StringJoiner members = new StringJoiner(seed % 2 == 0 ? "," : ", ", "{", "");
                for (int key = 0; key < usual.size(); key++) {
                    boolean odd = random.nextInt(150) == 0;
                    members.add("\"k" + (random.nextInt(300) == 0 ? 0 : key) + "\":"
                            + (odd ? VALUES.get(random.nextInt(VALUES.size())) : usual.get(key)));
                }
                lines.add(members.toString());
            }
            DataFrame flat = read(lines, "}");
            DataFrame spaced = read(lines, " }");
            assertThat(flat.schema()).as("seed %s", seed).isEqualTo(spaced.schema());
            assertThat(flat.collectAsList()).as("seed %s", seed).isEqualTo(spaced.collectAsList());
        }
    }

    private DataFrame read(List<String> lines, String end) throws IOException {
        Path file = Files.write(folder.resolve(end.length() + ".json"), Trees.map(lines, line -> line + end));
        return session.read().option("mode", "DROPMALFORMED").json(file);
    }
}
