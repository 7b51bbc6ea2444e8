package dev.kindling.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesVectorTest {
    @Test
    void prefixesAreInTheOrderOfTheFirstEightBytes() {
        Random random = new Random(1);
        byte[] alphabet = {0, 1, 127, -128, -1};
        byte[] data = new byte[40];
        for (int round = 0; round < 5000; round++) {
            data[random.nextInt(data.length)] = alphabet[random.nextInt(alphabet.length)];
            int[] ends = random.ints(2, 12, data.length + 1).toArray();
            int[] starts = {ends[0] - random.nextInt(12), ends[1] - random.nextInt(12)};
            BytesVector pair = new BytesVector(data, starts, ends, 2, null);
            int expected = Arrays.compareUnsigned(head(pair, 0), head(pair, 1));
            assertThat(Long.compare(pair.prefix(0), pair.prefix(1))).isEqualTo(Integer.signum(expected));
        }
    }

    private static byte[] head(BytesVector strings, int row) {
        return Arrays.copyOf(Arrays.copyOfRange(strings.data(), strings.start(row), strings.end(row)), Long.BYTES);
    }
}
