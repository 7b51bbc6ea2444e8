package dev.kindling.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CodePointsTest {
    @Test
    void wordsAreCountedAndSkippedAsSingleCharactersAre() {
        Random random = new Random(1);
        byte[] strays = HexFormat.of().parseHex("80BFC0C1C2E0F0F4F5F8FF");
        int[] characters = "aé中😀".codePoints().toArray();
        for (int round = 0; round < 20_000; round++) {
            ByteSink text = new ByteSink();
            for (int left = random.nextInt(30); left > 0; left--) {
                text.writeCodePoint(characters[random.nextInt(characters.length)]);
            }
            for (int left = random.nextInt(3); left > 0 && text.size() > 0; left--) {
                text.bytes()[random.nextInt(text.size())] = strays[random.nextInt(strays.length)];
            }
            int count = 0;
            for (int at = 0; at < text.size(); at = CodePoints.next(text.bytes(), at, text.size())) {
                assertThat(CodePoints.skip(text.bytes(), 0, text.size(), count++))
                        .isEqualTo(at);
            }
            assertThat(CodePoints.count(text.bytes(), 0, text.size())).isEqualTo(count);
        }
    }
}
