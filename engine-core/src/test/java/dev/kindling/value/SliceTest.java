package dev.kindling.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class SliceTest {
    /** Bytes that differ in their lowest or highest bit are those that a borrow can confuse. */
    private static Slice randomSlice(Random random, int longest) {
        byte[] alphabet = {'`', '`', 'a', 'a', 0, 1, (byte) 0xE0, -1};
        int start = random.nextInt(4);
        int end = start + random.nextInt(longest + 1);
        byte[] bytes = new byte[end + random.nextInt(12)];
        int letters = 1 + random.nextInt(alphabet.length);
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = alphabet[random.nextInt(letters)];
        }
        Slice slice = new Slice();
        slice.set(bytes, start, end);
        return slice;
    }

    @Test
    void findsAPartWhereTheJdkDoes() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            Slice text = randomSlice(random, 50);
            Slice part = randomSlice(random, round % 4 == 0 ? 12 : 3);
            int from = random.nextInt(text.length() + 1);
            assertThat(text.indexOf(part, from))
                    .isEqualTo(new String(text.toByteArray(), ISO_8859_1)
                            .indexOf(new String(part.toByteArray(), ISO_8859_1), from));
        }
    }
}
